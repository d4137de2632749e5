package JAVA.lang.reflect;

public final class Method {
    public int slot;

    public Method(Class<?> holder, String name, Class<?>[] parameters, Class<?> result, Class<?>[] exceptions,
            int modifiers, int slot, String signature, byte[] annotations, byte[] parameterAnnotations,
            byte[] annotationDefault) {}
}
