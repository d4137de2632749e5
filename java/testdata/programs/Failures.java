// Fails in every way that a program can recover from, and then in one that it does not.
import java.util.*;

public class Failures {
    static class Broken {
        static int value = Integer.parseInt("many");
    }

    static class Resource implements AutoCloseable {
        @Override public void close() { throw new IllegalStateException("closing"); }
    }

    static int depth;

    static int recurse(int n) { return recurse(depth = n + 1) + 1; }

    static synchronized void recurseLocked() { recurseLocked(); }

    static int inner(int[] a, int i) { return a[i]; }

    static int outer(int[] a, int i) { return inner(a, i) + 1; }

    static void show(Runnable attempt) {
        try {
            attempt.run();
            System.out.println("no exception");
        } catch (Throwable t) {
            System.out.println(t instanceof NullPointerException ? "null pointer" : t.toString());
        }
    }

    public static void main(String[] args) {
        Object text = "text", strings = new String[1];
        show(() -> System.out.println(1 / args.length + 1 / (args.length - args.length)));
        show(() -> System.out.println((Integer) text));
        show(() -> System.out.println((Failures) text));
        show(() -> System.out.println((int[]) strings));
        show(() -> ((Object[]) strings)[0] = 1);
        show(() -> ((String[]) strings)[0].length());
        show(() -> System.out.println(new long[2][-1]));
        show(() -> System.arraycopy(new int[2], 1, new int[9], 0, 2));
        show(() -> System.arraycopy(new Object[] {1}, 0, strings, 0, 1));
        show(() -> System.arraycopy(new int[1], 0, strings, 0, 1));
        show(() -> "abc".charAt(3));
        show(() -> new ArrayList<>().get(0));
        show(() -> List.of(1).add(2));
        show(() -> text.notify());
        show(() -> System.out.println(Broken.value));
        show(() -> System.out.println(Broken.value));
        show(() -> recurse(0));
        show(Failures::recurseLocked);
        System.out.println((depth > 5000) + " " + Thread.holdsLock(Failures.class));
        show(() -> System.out.println(new long[Integer.MAX_VALUE].length));

        for (int round = 0; round < 2; round++) {
            Object[] chain = null;
            try {
                for (;;) chain = new Object[] {chain, round == 0 ? new byte[1 << 20] : new int[200]};
            } catch (OutOfMemoryError e) {
                chain = null;
                System.out.println(e.getMessage());
            } finally {
                System.out.println("released");
            }
        }

        long sum = 0;
        int[] numbers = new int[100];
        try {
            for (int i = 0; ; i++) sum += outer(numbers, i < 200_000 ? i % 100 : i);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.print(sum + " ");
            e.printStackTrace(System.out);
        }
        try (Resource r = new Resource()) {
            throw new RuntimeException("outer", new Error("inner"));
        } catch (RuntimeException e) {
            e.printStackTrace(System.out);
        }
        outer(numbers, -1);
    }
}
