// Finds the largest magnitude.
public class MaxDouble {
    static int rounds = 12;
    static double[][] rows = new double[512][];
    static int seed = 473262;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new double[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = next() / 1e6 - 1000;
        }
    }

    static double largest(double[] a) {
        double most = 0;
        for (double x : a) {
            double size = Math.abs(x);
            if (size > most) most = size;
        }
        return most;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (double[] row : rows) sum = sum * 31 + (long) largest(row);
        }
        return sum;
    }
}
