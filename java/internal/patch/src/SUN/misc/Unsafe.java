package SUN.misc;

final class Unsafe {
    /** It walks the stack to warn that the class is deprecated. */
    private static void beforeMemoryAccess() {}
}
