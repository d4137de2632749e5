// Finds the place of the largest long by its index alone.
public class PlaceOfLargest {
    static long[][] rows = new long[300][];
    static long state = 541382;

    static int random(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new long[i % 10 == 0 ? 200 + random(3000) : 2 + random(50)];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = (long) random(1 << 30) * random(1 << 30);
        }
    }

    static int place(long[] a) {
        int best = 0;
        for (int i = 1; i < a.length; i++) {
            if (a[i] > a[best]) best = i;
        }
        return best;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 8; r++) {
            for (long[] row : rows) sum = sum * 31 + place(row);
        }
        return sum;
    }
}
