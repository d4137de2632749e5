// Sums chars in a char.
public class Checksum16 {
    static char[][] rows = new char[300][];
    static long state = 349014;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new char[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (char) random(65536);
        }
    }

    static char total(char[] a, int start) {
        char sum = (char) start;
        for (char c : a) sum += c;
        return sum;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (char[] row : rows) sum = sum * 31 + total(row, r);
        }
        return sum;
    }
}
