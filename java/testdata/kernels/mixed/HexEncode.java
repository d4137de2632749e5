// Writes bytes as hexadecimal digits.
public class HexEncode {
    static int rounds = 12;
    static byte[][] rows = new byte[512][];
    static byte[] out = new byte[4096];
    static int seed = 250006;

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

    static int encode(byte[] a) {
        for (int i = 0; i < a.length; i++) {
            int high = (a[i] >> 4) & 15, low = a[i] & 15;
            out[2 * i] = (byte) (high < 10 ? '0' + high : 'a' + high - 10);
            out[2 * i + 1] = (byte) (low < 10 ? '0' + low : 'a' + low - 10);
        }
        return out[a.length];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (byte[] row : rows) sum = sum * 31 + encode(row);
        }
        return sum;
    }
}
