package JAVA.lang;

import goblet.ClassPathLoader;
import goblet.Host;
import java.lang.Class;
import java.lang.String;
import java.security.ProtectionDomain;

public abstract class ClassLoader {
    native Package definePackage(Class<?> member);

    public static java.lang.ClassLoader getSystemClassLoader() {
        return ClassPathLoader.INSTANCE;
    }

    public static java.lang.ClassLoader getPlatformClassLoader() {
        return ClassPathLoader.INSTANCE;
    }

    protected final Class<?> findLoadedClass(String name) {
        return null;
    }

    static Class<?> findBootstrapClassOrNull(String name) {
        return (Class<?>) (Object) JAVA.lang.Class.forName(null, name);
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        throw Host.unsupported("defining classes at run time");
    }
}
