// Turns interleaved red, green and blue into gray.
public class Gray {
    static int rounds = 12;
    static byte[][] rows = new byte[512][];
    static byte[] out = new byte[2048];
    static int seed = 228953;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new byte[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (byte) next();
        }
    }

    static int gray(byte[] a) {
        int n = a.length / 3;
        for (int i = 0; i < n; i++) {
            out[i] = (byte) ((77 * (a[3 * i] & 255) + 150 * (a[3 * i + 1] & 255) + 29 * (a[3 * i + 2] & 255)) >> 8);
        }
        return out[n / 2];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (byte[] row : rows) sum = sum * 31 + gray(row);
        }
        return sum;
    }
}
