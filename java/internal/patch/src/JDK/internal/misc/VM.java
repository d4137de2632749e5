package JDK.internal.misc;

import java.util.Map;

class VM {
    private static final int BOOTED = 4;

    private static int initLevel = BOOTED;
    private static Object lock = new Object();
    private static long directMemory = Long.MAX_VALUE;

    public static String getSavedProperty(String key) {
        // Compiled code relies on the default size of the cache. Keys are literals, so == will do.
        return key == "java.lang.Integer.IntegerCache.high" ? null : goblet.Host.property(key);
    }

    public static Map<String, String> getSavedProperties() {
        return Map.of();
    }

    public static boolean isDirectMemoryPageAligned() {
        return false;
    }
}
