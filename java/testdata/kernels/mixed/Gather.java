// Sums the weights that indices pick.
public class Gather {
    static int rounds = 12;
    static int[][] rows = new int[512][];
    static int[] weights = new int[1024];
    static { for (int i = 0; i < 1024; i++) weights[i] = i * i; }
    static int seed = 349996;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new int[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = next() % 1024;
        }
    }

    static long total(int[] a) {
        long total = 0;
        for (int i = 0; i < a.length; i++) total += weights[a[i]];
        return total;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (int[] row : rows) sum = sum * 31 + total(row);
        }
        return sum;
    }
}
