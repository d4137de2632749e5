package JAVA.util.concurrent;

class ConcurrentHashMap {
    static Class<?> comparableClassFor(Object key) {
        return ((JAVA.lang.Class) (Object) key.getClass()).comparesToItself() ? key.getClass() : null;
    }
}
