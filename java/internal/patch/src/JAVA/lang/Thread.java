package JAVA.lang;

import goblet.ClassPathLoader;
import goblet.Host;
import java.lang.ClassLoader;
import java.lang.String;

/** There is one thread. Its state is in the thread itself before JDK 19, and in its holder since. */
public class Thread {
    private static final int RUNNABLE = 5, NORMAL_PRIORITY = 5;

    private String name;
    private long tid, eetop;
    private int priority, threadStatus;
    private ThreadGroup group;
    private FieldHolder holder;
    private ClassLoader contextClassLoader;
    private Object scopedValueBindings, blockerLock, interruptLock;
    private static long threadSeqNumber;
    private static Object[] cachedScopedValues;

    /** What LockSupport.unpark leaves for the next park. */
    public boolean permit;

    static class FieldHolder {
        ThreadGroup group;
        int priority, threadStatus;
    }

    private static final class Main {
        static final Thread THREAD = Host.allocate(Thread.class);

        static {
            FieldHolder holder = THREAD.holder = Host.allocate(FieldHolder.class);
            THREAD.name = "main";
            THREAD.tid = THREAD.eetop = threadSeqNumber = 1;
            THREAD.priority = holder.priority = NORMAL_PRIORITY;
            THREAD.threadStatus = holder.threadStatus = RUNNABLE;
            THREAD.scopedValueBindings = Thread.class;
            THREAD.blockerLock = THREAD.interruptLock = new Object();
            THREAD.group = holder.group = new ThreadGroup(new ThreadGroup(), "main");
        }
    }

    public static Thread currentThread() {
        return Main.THREAD;
    }

    static Thread currentCarrierThread() {
        return Main.THREAD;
    }

    static Object[] scopedValueCache() {
        return cachedScopedValues;
    }

    static void setScopedValueCache(Object[] cache) {
        cachedScopedValues = cache;
    }

    public ClassLoader getContextClassLoader() {
        return contextClassLoader == null ? ClassPathLoader.INSTANCE : contextClassLoader;
    }

    public static native boolean interrupted();

    public static void sleep(long milliseconds) throws InterruptedException {
        if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
        sleepNanos0(Math.min(milliseconds, Long.MAX_VALUE / 1_000_000) * 1_000_000);
    }

    private static void sleep0(long nanoseconds) throws InterruptedException {
        sleepNanos0(nanoseconds);
    }

    private static void sleepNanos0(long nanoseconds) throws InterruptedException {
        if (interrupted()) throw new InterruptedException("sleep interrupted");
        Host.sleep(nanoseconds);
    }
}
