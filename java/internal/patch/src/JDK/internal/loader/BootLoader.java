package JDK.internal.loader;

import goblet.ClassPathLoader;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;

class BootLoader {
    static {}

    public static void loadLibrary(String name) {}

    public static Module getUnnamedModule() {
        return ClassPathLoader.INSTANCE.getUnnamedModule();
    }

    public static boolean hasClassPath() {
        return false;
    }

    public static Class<?> loadClassOrNull(String name) {
        return Class.forName(null, name);
    }

    public static InputStream findResourceAsStream(String module, String name) {
        return ClassPathLoader.open(name);
    }

    public static URL findResource(String name) {
        return ClassPathLoader.INSTANCE.getResource(name);
    }

    public static Enumeration<URL> findResources(String name) throws java.io.IOException {
        return ClassPathLoader.INSTANCE.getResources(name);
    }

    static final class Lazy_CLASS_LOADER_VALUE_MAP {
        static final java.util.concurrent.ConcurrentHashMap<?, ?> CLASS_LOADER_VALUE_MAP = new java.util.concurrent.ConcurrentHashMap<>();
    }
}
