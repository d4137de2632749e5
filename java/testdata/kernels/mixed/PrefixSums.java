// Writes running totals.
public class PrefixSums {
    static int rounds = 12;
    static int[][] rows = new int[512][];
    static int[] out = new int[2048];
    static int seed = 718123;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new int[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = next() % 100;
        }
    }

    static int scan(int[] a) {
        int total = 0;
        for (int i = 0; i < a.length; i++) {
            total += a[i];
            out[i] = total;
        }
        return out[a.length / 2];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (int[] row : rows) sum = sum * 31 + scan(row);
        }
        return sum;
    }
}
