package JDK.internal.access;

import goblet.Host;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.JavaLangReflectAccess;

class SharedSecrets {
    static {}

    static final class Lazy_javaLangAccess {
        static JavaLangAccess javaLangAccess;

        static {
            JAVA.lang.System.setJavaLangAccess();
        }
    }

    static final class Lazy_javaLangReflectAccess {
        static JavaLangReflectAccess javaLangReflectAccess = (JavaLangReflectAccess) (Object) new JAVA.lang.reflect.ReflectAccess();
    }

    private static void ensureClassInitialized(Class<?> type) {
        Host.initialize(type);
    }
}
