// What the tests of the Go API call.
import java.util.*;

public class Embedded {
    static int counter;
    static Object[] kept;
    final List<String> names = new ArrayList<>();

    Embedded(String first) { names.add(first); }

    int add(String name) {
        names.add(name);
        return names.size();
    }

    @Override public String toString() { return names.toString(); }

    static int count() { return ++counter; }

    static String kind(int x) { return "int"; }
    static String kind(long x) { return "long"; }
    static String kind(double x) { return "double"; }
    static String kind(CharSequence x) { return "text"; }
    static String kind(Object x) { return "object"; }

    static String narrow(byte b, short s, char c, float f, boolean z) { return b + " " + s + " " + c + " " + f + " " + z; }

    static Object same(Object x) { return x; }

    static void reverse(int[] a) {
        for (int i = 0, j = a.length - 1; i < j; i++, j--) {
            int t = a[i];
            a[i] = a[j];
            a[j] = t;
        }
    }

    static int divide(int a, int b) { return a / b; }

    static void spin() { for (;;) counter++; }

    static int read() throws Exception { return System.in.read(); }

    static void sleep() throws Exception { Thread.sleep(1_000_000); }

    static void exit(int status) { System.exit(status); }

    static native long inGo(int n, String text);

    native String greet();

    static String callGo(int n) {
        Embedded live = new Embedded("live");
        try {
            return inGo(n, "from Java") + " " + live + " " + live.greet();
        } catch (IllegalStateException | ArithmeticException e) {
            return e.toString();
        }
    }

    static native void inC();

    static void thread() { new Thread(() -> {}).start(); }
    static void library() { System.loadLibrary("z"); }
    static void jni() { inC(); }
    static void reflection() { Embedded.class.getAnnotatedSuperclass(); }
    static void handle() throws Exception { java.lang.invoke.MethodHandles.lookup().findGetter(Embedded.class, "names", List.class); }
    static void deadlock() throws Exception { new java.util.concurrent.CountDownLatch(1).await(); }

    static class Plain {
        static int divide(int a, int b) { return a / b; }
    }

    /** Allocates the given number of megabytes, of which the last few stay alive. */
    static long churn(int megabytes, int alive) {
        kept = new Object[alive << 10];
        long sum = 0;
        for (long i = 0; i < (long) megabytes << 10; i++) {
            int[] block = new int[252];
            kept[i % 16 == 0 ? (int) (i / 16 % kept.length) : 0] = block;
            sum += block.length;
        }
        return sum;
    }
}
