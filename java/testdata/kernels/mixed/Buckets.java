// Sums remainders of longs by a divisor that is fixed for each loop.
public class Buckets {
    static long[][] rows = new long[300][];
    static long state = 419751;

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

    static long remainders(long[] a, long d) {
        long sum = 0;
        for (long x : a) sum += x % d;
        return sum;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < 3; r++) {
            for (long[] row : rows) sum = sum * 31 + remainders(row, 1000003 + r);
        }
        return sum;
    }
}
