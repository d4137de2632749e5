// Counts vowels with a switch.
public class Vowels {
    static byte[][] rows = new byte[300][];
    static long state = 850120;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new byte[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (byte) ('a' + random(26));
        }
    }

    static int vowels(byte[] text) {
        int n = 0;
        for (byte c : text) {
            switch (c) {
                case 'a', 'e', 'i', 'o', 'u' -> n++;
                default -> { }
            }
        }
        return n;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 4; r++) {
            for (byte[] row : rows) sum = sum * 31 + vowels(row);
        }
        return sum;
    }
}
