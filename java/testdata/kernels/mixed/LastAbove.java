// Finds the last short above a threshold.
public class LastAbove {
    static short[][] rows = new short[300][];
    static long state = 310601;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new short[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (short) random(30000);
        }
    }

    static int lastAbove(short[] a, int limit) {
        for (int i = a.length; i-- > 0; ) {
            if (a[i] > limit) return i;
        }
        return -1;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (short[] row : rows) sum = sum * 31 + lastAbove(row, 29900 + r);
        }
        return sum;
    }
}
