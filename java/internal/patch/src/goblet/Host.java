package goblet;

import java.io.IOException;

/** What the patches ask of Go. */
public final class Host {
    /** Ends the program with a message that names the feature. It returns only to suit a throw statement. */
    public static native Error unsupported(String feature);

    /** Returns a system property as it is when the program starts, or null. */
    public static native String property(String name);

    public static native String[] propertyNames();

    /** Initializes a class and makes an instance, without running a constructor. */
    public static native <T> T allocate(Class<T> type);

    public static native void initialize(Class<?> type);

    /** Returns the module of a JDK class, or null. */
    public static native String moduleName(Class<?> type);

    /** Returns the number of places that have resources: the JDK, and then each entry of the class path. */
    public static native int sources();

    /** Returns the contents of a resource, or null. */
    public static native byte[] resource(String name, int source) throws IOException;

    /** Returns the classes that the JDK's modules provide for a service. */
    public static native String[] providers(Class<?> service);

    /** Returns the JDK's release, such as 17. */
    public static native int release();

    public static native void collect();

    /** Returns a Reference with a queue whose referent the collector has cleared, or null. */
    public static native Object takeCleared();

    public static native void sleep(long nanoseconds);

    public static native void park(boolean absolute, long time);
}
