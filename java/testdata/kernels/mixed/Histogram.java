// Counts each byte value, which no vector can do.
public class Histogram {
    static byte[][] rows = new byte[300][];
    static int[] counts = new int[256];
    static long state = 959744;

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

    static int tally(byte[] a, int[] counts) {
        for (byte b : a) counts[b & 255] ^= b;
        return counts[a.length & 255];
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (byte[] row : rows) sum = sum * 31 + tally(row, counts);
        }
        return sum;
    }
}
