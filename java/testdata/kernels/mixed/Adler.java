// Computes two running sums, of which one adds up the other.
public class Adler {
    static int rounds = 12;
    static byte[][] rows = new byte[512][];
    static int seed = 679303;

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

    static int adler(byte[] a) {
        int low = 1, high = 0;
        for (byte x : a) {
            low += x & 255;
            high += low;
        }
        return high % 65521 << 16 | low % 65521;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (byte[] row : rows) sum = sum * 31 + adler(row);
        }
        return sum;
    }
}
