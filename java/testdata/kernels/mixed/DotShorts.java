// Multiplies samples by weights into a long.
public class DotShorts {
    static int rounds = 12;
    static short[][] rows = new short[512][];
    static short[] weights = new short[2048];
    static { for (int i = 0; i < 2048; i++) weights[i] = (short) (i * 37); }
    static int seed = 178881;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new short[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (short) next();
        }
    }

    static long dot(short[] a, short[] b) {
        long total = 0;
        for (int i = 0; i < a.length; i++) total += a[i] * b[i];
        return total;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (short[] row : rows) sum = sum * 31 + dot(row, weights);
        }
        return sum;
    }
}
