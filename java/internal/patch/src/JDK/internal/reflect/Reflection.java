package JDK.internal.reflect;

import java.util.Set;

class Reflection {
    static {}

    public static void registerFieldsToFilter(Class<?> holder, Set<String> names) {}

    public static void registerMethodsToFilter(Class<?> holder, Set<String> names) {}
}
