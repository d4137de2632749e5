package JDK.incubator.vector;

class VectorOperators {
    static class ConversionImpl {
        /** It goes through reflection, and the caches also fill on demand. */
        private static void initCaches() {}
    }
}
