// Counts the bytes that start a UTF-8 sequence.
public class CodePoints {
    static byte[][] rows = new byte[300][];
    static long state = 150509;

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

    static long starts(byte[] a) {
        long n = 0;
        for (byte b : a) {
            if ((b & 0xC0) != 0x80) n++;
        }
        return n;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (byte[] row : rows) sum = sum * 31 + starts(row);
        }
        return sum;
    }
}
