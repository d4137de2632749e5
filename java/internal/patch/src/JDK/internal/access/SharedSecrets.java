package JDK.internal.access;

import goblet.Host;
import java.lang.reflect.AccessibleObject;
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
        static JavaLangReflectAccess javaLangReflectAccess;

        static {
            Host.initialize(AccessibleObject.class);
        }
    }

    private static void ensureClassInitialized(Class<?> type) {
        Host.initialize(type);
    }
}
