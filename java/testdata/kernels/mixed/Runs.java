// Counts the runs of equal bytes.
public class Runs {
    static byte[][] rows = new byte[300][];
    static long state = 624748;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new byte[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (byte) (random(40) / 32);
        }
    }

    static int runs(byte[] a) {
        int n = 0;
        byte previous = -1;
        for (byte b : a) {
            if (b != previous) n++;
            previous = b;
        }
        return n;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (byte[] row : rows) sum = sum * 31 + runs(row);
        }
        return sum;
    }
}
