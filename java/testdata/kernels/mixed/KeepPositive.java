// Copies the elements that pass a test.
public class KeepPositive {
    static int rounds = 12;
    static int[][] rows = new int[512][];
    static int[] out = new int[2048];
    static int seed = 115409;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new int[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = next() % 200 - 100;
        }
    }

    static int keep(int[] a, int least) {
        int n = 0;
        for (int x : a) {
            if (x > least) out[n++] = x;
        }
        return n + out[0];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (int[] row : rows) sum = sum * 31 + keep(row, r);
        }
        return sum;
    }
}
