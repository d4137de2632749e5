package JDK.internal.loader;

/** Every class loader has one of these, which nothing here uses. */
class NativeLibraries {
    public static NativeLibraries jniNativeLibraries(ClassLoader loader) {
        return null;
    }

    public static NativeLibraries newInstance(ClassLoader loader) {
        return null;
    }

    static {}
}
