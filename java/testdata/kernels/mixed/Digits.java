// Counts decimal digits.
public class Digits {
    static int rounds = 12;
    static int[][] rows = new int[512][];
    static int seed = 693957;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new int[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = next() >> next() % 30;
        }
    }

    static int digits(int[] a) {
        int n = 0;
        for (int x : a) {
            do {
                n++;
                x /= 10;
            } while (x != 0);
        }
        return n;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (int[] row : rows) sum = sum * 31 + digits(row);
        }
        return sum;
    }
}
