package JAVA.lang.reflect;

public final class RecordComponent {
    public Class<?> clazz, type;
    public String name, signature;
    public java.lang.reflect.Method accessor;
    public byte[] annotations;
}
