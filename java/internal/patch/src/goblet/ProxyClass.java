package goblet;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The class of the dynamic proxies for a list of interfaces. */
public final class ProxyClass {
    private static final Map<List<Class<?>>, ProxyClass> KNOWN = new HashMap<>();

    public final Class<?> type;
    public final Method[] methods;

    public static ProxyClass of(Class<?>[] interfaces) {
        return KNOWN.computeIfAbsent(List.of(interfaces), ProxyClass::new);
    }

    private ProxyClass(List<Class<?>> interfaces) {
        List<Method> all = new ArrayList<>();
        for (Method m : Object.class.getMethods()) {
            if (!Modifier.isFinal(m.getModifiers())) all.add(m);
        }
        for (Class<?> i : interfaces) {
            if (!i.isInterface()) throw new IllegalArgumentException(i.getName() + " is not an interface");
            all.addAll(List.of(i.getMethods()));
        }
        Map<String, Method> distinct = new LinkedHashMap<>();
        for (Method m : all) {
            if (!Modifier.isStatic(m.getModifiers())) distinct.putIfAbsent(Members.keyOf(m), m);
        }
        methods = distinct.values().toArray(new Method[0]);
        type = Members.defineProxy(interfaces.toArray(), distinct.keySet().toArray());
    }
}
