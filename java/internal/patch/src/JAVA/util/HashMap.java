package JAVA.util;

class HashMap {
    static Class<?> comparableClassFor(Object key) {
        return ((JAVA.lang.Class) (Object) key.getClass()).comparesToItself() ? key.getClass() : null;
    }
}
