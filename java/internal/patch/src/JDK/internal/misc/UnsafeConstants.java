package JDK.internal.misc;

final class UnsafeConstants {
    static final int ADDRESS_SIZE0 = 8;
    static final int PAGE_SIZE = 4096;
    static final boolean UNALIGNED_ACCESS = true;

    static {}
}
