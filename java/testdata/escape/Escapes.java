// Each method makes objects in a loop that need no identity, unless its argument asks for the rare path.
public class Escapes {
    static final class Pair {
        int first;
        long second;
        Pair next;

        Pair(int first, long second) {
            this.first = first;
            this.second = second;
        }

        Pair plus(Pair other) { return new Pair(first + other.first, second + other.second); }
    }

    static final int TRIPS = 100;
    static Object kept;

    static void keep(Object object) { kept = object; }

    public static long carried(int rare) {
        Pair sum = new Pair(0, 0);
        for (int i = 0; i < TRIPS; i++) {
            sum = sum.plus(new Pair(i, -3L * i));
            if (i == rare) keep(sum);
        }
        return sum.first + sum.second + (rare < 0 ? 0 : ((Pair) kept).second);
    }

    public static long cyclic(int rare) {
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) {
            Pair a = new Pair(i, 1), b = new Pair(2, i);
            a.next = b;
            b.next = a;
            if (i == rare) {
                keep(a);
                sum += ((Pair) kept).next.next == a ? 1000 : 0;
            }
            sum += a.next.next.first + b.second;
        }
        return sum;
    }

    public static long locked(int rare) {
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) {
            Pair pair = new Pair(i, 5);
            synchronized (pair) {
                if (i == rare) sum += Thread.holdsLock(pair) ? 1000 : 0;
                sum += pair.first;
            }
        }
        return sum;
    }

    public static long boxed(int rare) {
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) {
            Integer small = i & 63;
            Long large = i * 1000L;
            if (i == rare) {
                kept = small;
                sum += kept == Integer.valueOf(i & 63) ? 1000 : 0;
                kept = large;
            }
            sum += small + large;
        }
        return sum;
    }

    public static long array(int rare) {
        long sum = 0;
        for (int i = 0; i < TRIPS; i++) {
            short[] parts = {(short) i, (short) -i, 7};
            if (i == rare) sum += java.util.Arrays.hashCode(parts);
            sum += parts[0] * parts[2] + parts[1] + parts.length;
        }
        return sum;
    }

    public static void main(String[] args) {
        for (int rare : new int[] {-1, TRIPS - 5}) {
            System.out.println(carried(rare) + " " + cyclic(rare) + " " + locked(rare) + " " + boxed(rare) + " " + array(rare));
        }
    }
}
