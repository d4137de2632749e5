package JAVA.math;

class BigInteger {
    /** Its initializer would set up the common ForkJoinPool, for parallel multiplication. */
    static class RecursiveOp {
        static {}
    }
}
