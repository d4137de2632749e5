package JDK.internal.ref;

public class Cleaner {
    public native void clean();
}
