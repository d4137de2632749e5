package JDK.internal.misc;

import java.util.Map;

class VM {
    private static final int BOOTED = 4;

    private static int initLevel = BOOTED;
    private static Object lock = new Object();
    private static long directMemory = Long.MAX_VALUE;

    public static String getSavedProperty(String key) {
        return null;
    }

    public static Map<String, String> getSavedProperties() {
        return Map.of();
    }

    public static boolean isDirectMemoryPageAligned() {
        return false;
    }
}
