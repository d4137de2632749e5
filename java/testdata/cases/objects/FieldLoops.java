import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;

// Loops whose variables are fields, and loops over iterators. Their rare cases come only once they are hot.
public class FieldLoops {
    static long sum, total;
    static int hits;

    static void mix(long value) { sum = (sum ^ value) * 0x9E3779B97F4A7C15L + (sum >>> 31); }

    static final class Cursor {
        byte[] bytes;
        int at, limit;

        void skipLine() {
            while (at < limit && bytes[at] != 10) at++;
        }

        void copyLine(Cursor to) {
            for (int i = at; i < limit; i++) {
                to.bytes[to.limit++] = bytes[i];
                if (bytes[i] == 10) break;
            }
        }
    }

    static void divideAll(int[] values, int count, int bound) {
        for (int i = 0; i < count; i++) {
            if (values[i] > bound) hits++;
            total += 1000 / values[i];
        }
    }

    @SuppressWarnings("unchecked")
    static int lengths(List<?> list, int removed) {
        int length = 0;
        for (String s : (List<String>) list) {
            length += s == null ? 100 : s.length();
            if (length == removed) list.remove(0);
        }
        return length;
    }

    static int commonPrefix(String a, String b, int most) {
        int i = 0;
        while (i < most && a.charAt(i) == b.charAt(i)) i++;
        return i;
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (IndexOutOfBoundsException | NullPointerException | ArithmeticException | ClassCastException | ConcurrentModificationException e) {
            mix(e.getClass().getName().length());
        }
    }

    static void round(int round, int rare) {
        int length = round % 150;
        Cursor from = new Cursor(), to = new Cursor();
        from.bytes = new byte[length];
        to.bytes = rare == 1 ? from.bytes : rare == 2 ? null : new byte[rare == 3 ? length / 2 : length + 3];
        for (int i = 0; i < length; i++) from.bytes[i] = (byte) (i * 7 + round);
        from.limit = rare == 4 ? length + 9 : length;
        to.limit = round % 3;
        attempt(() -> from.copyLine(rare == 5 ? from : to));
        attempt(from::skipLine);
        mix(from.at + 1000L * to.limit + java.util.Arrays.hashCode(to.bytes));

        int[] values = new int[length];
        for (int i = 0; i < length; i++) values[i] = rare == 6 && i == 40 ? 0 : 1 + (i * round & 63);
        attempt(() -> divideAll(values, rare == 7 ? length + 1 : length, 30));
        mix(total + hits);

        List<Object> list = new ArrayList<>();
        for (int i = 0; i < length; i++) list.add(i != 33 ? "ab" : rare == 8 ? null : rare == 9 ? values : "");
        attempt(() -> mix(lengths(list, rare == 10 ? 20 : -1)));

        String text = "x".repeat(length), a = text + (round % 2 == 0 ? "é" : "Ω"), b = text + (round % 3 == 0 ? "é" : "Ω");
        attempt(() -> mix(commonPrefix(a, b, rare == 11 ? length + 2 : length + 1)));
    }

    public static long run() {
        sum = total = hits = 0;
        for (int round = 0; round < 3000; round++) round(round, round < 2000 ? 0 : round % 13);
        return sum;
    }
}
