// Adds to unsigned bytes, saturating.
public class Brighten {
    static byte[][] rows = new byte[300][];
    static byte[] out = new byte[3200];
    static long state = 818706;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new byte[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (byte) random(256);
        }
    }

    static int brighten(byte[] from, byte[] to, int by) {
        for (int i = 0; i < from.length; i++) to[i] = (byte) Math.min((from[i] & 255) + by, 255);
        return to[from.length / 2];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (byte[] row : rows) sum = sum * 31 + brighten(row, out, r * 9);
        }
        return sum;
    }
}
