// Averages neighboring floats.
public class Smooth {
    static float[][] rows = new float[300][];
    static float[] out = new float[3200];
    static long state = 526210;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new float[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = random(1000) / 8f;
        }
    }

    static int smooth(float[] a, float[] out) {
        for (int i = 1; i < a.length - 1; i++) out[i] = 0.25f * a[i - 1] + 0.5f * a[i] + 0.25f * a[i + 1];
        return a.length > 2 ? (int) out[a.length / 2] : 0;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (float[] row : rows) sum = sum * 31 + smooth(row, out);
        }
        return sum;
    }
}
