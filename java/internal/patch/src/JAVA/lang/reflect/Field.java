package JAVA.lang.reflect;

public final class Field {
    public int slot;

    public Field(Class<?> holder, String name, Class<?> type, int modifiers, boolean trustedFinal, int slot,
            String signature, byte[] annotations) {}
}
