package JDK.internal.reflect;

public class ConstantPool {
    /** The class whose pool this is. */
    public Object constantPoolOop;

    static {}
}
