// Finds the first descent.
public class IsSorted {
    static int rounds = 12;
    static int[][] rows = new int[512][];
    static int seed = 3365;

    static int next() {
        seed ^= seed << 13;
        seed ^= seed >>> 17;
        seed ^= seed << 5;
        return seed >>> 1;
    }

    static {
        for (int i = 0; i < rows.length; i++) {
            rows[i] = new int[i % 8 == 0 ? 256 + next() % 1792 : 1 + next() % 40];
            for (int j = 0; j < rows[i].length; j++) rows[i][j] = j * 4 + next() % 4;
        }
    }

    static int descent(int[] a) {
        int i = 1;
        while (i < a.length && a[i - 1] <= a[i]) i++;
        return i;
    }

    public static long run() {
        long sum = 0;
        for (int r = 0; r < rounds; r++) {
            for (int[] row : rows) sum = sum * 31 + descent(row);
        }
        return sum;
    }
}
