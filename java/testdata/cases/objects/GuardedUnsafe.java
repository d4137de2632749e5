import sun.misc.Unsafe;

// Unsafe accesses that only a test of something else keeps from running.
public class GuardedUnsafe {
    static final Unsafe UNSAFE;

    static {
        try {
            var field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            UNSAFE = (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int read(int[] keys, int limit, Object base, long offset) {
        int sum = 0;
        for (int key : keys) if (key < limit) sum += UNSAFE.getInt(base, offset);
        return sum;
    }

    static int readFirst(int[] keys, int limit, Object base) {
        int sum = 0;
        for (int key : keys) if (key < limit) sum += UNSAFE.getInt(base, (long) Unsafe.ARRAY_INT_BASE_OFFSET);
        return sum;
    }

    static void write(int[] keys, int limit, Object base, long offset) {
        for (int i = 0; i < keys.length; i++) if (i >= 0 && keys[i] < limit) UNSAFE.putInt(base, offset, i);
    }

    public static long run() {
        int[] keys = new int[120], cell = {1};
        for (int i = 0; i < keys.length; i++) keys[i] = i & 7;
        long sum = 0;
        for (int round = 0; round < 3000; round++) {
            boolean empty = round > 2900;
            int limit = empty ? 0 : 1 + round % 7;
            Object base = empty ? null : cell;
            long offset = empty ? 0 : Unsafe.ARRAY_INT_BASE_OFFSET;
            write(keys, limit, base, offset);
            sum = sum * 31 + read(keys, limit, base, offset) + readFirst(keys, limit, base);
        }
        return sum;
    }
}
