package JAVA.lang;

public class Shutdown {
    public static native void shutdown();

    /** Setting up a logger, only to find it disabled, would double the time that most programs take. */
    private static void logRuntimeExit(int status) {}
}
