package JAVA.nio;

/** Direct buffers are freed only after a major collection, so making many of them asks for one. */
class Bits {
    private static final long COLLECT_EVERY = 64 << 20;

    private static long reservedSinceCollection;

    static void reserveMemory(long size, long capacity) {
        if ((reservedSinceCollection += size) > Math.min(COLLECT_EVERY, Runtime.getRuntime().maxMemory() / 4)) {
            reservedSinceCollection = 0;
            System.gc();
        }
    }

    static void unreserveMemory(long size, long capacity) {}
}
