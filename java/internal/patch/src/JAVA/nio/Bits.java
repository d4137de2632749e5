package JAVA.nio;

/** Direct buffers are freed only after a major collection, so making many of them asks for one. */
class Bits {
    private static final long COLLECT_EVERY = 64 << 20;

    private static long reservedSinceCollection;

    static void reserveMemory(long size, long capacity) {
        if ((reservedSinceCollection += size) > COLLECT_EVERY) {
            reservedSinceCollection = 0;
            System.gc();
        }
    }

    static void unreserveMemory(long size, long capacity) {}
}
