package JDK.internal.perf;

/** The counters are for tools that attach to a JVM. */
class PerfCounter {
    static {}

    public static PerfCounter newPerfCounter(String name) {
        return goblet.Host.allocate(PerfCounter.class);
    }

    public long get() {
        return 0;
    }

    public void set(long value) {}

    public void add(long value) {}
}
