package JAVA.lang.invoke;

public abstract class VarHandle {
    static {}
}
