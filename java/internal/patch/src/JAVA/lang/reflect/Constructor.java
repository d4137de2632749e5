package JAVA.lang.reflect;

import jdk.internal.reflect.ConstructorAccessor;

public final class Constructor {
    public int slot;
    public ConstructorAccessor constructorAccessor;
    private Class<?> clazz;
    private Class<?>[] parameterTypes, exceptionTypes;
    private int modifiers;

    public Constructor(Class<?> holder, Class<?>[] parameters, Class<?>[] exceptions, int modifiers, int slot,
            String signature, byte[] annotations, byte[] parameterAnnotations) {}

    /** Returns a copy that shares no accessor with this one. */
    public Constructor unrelatedCopy() {
        return new Constructor(clazz, parameterTypes, exceptionTypes, modifiers, slot, null, null, null);
    }
}
