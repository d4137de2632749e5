package JDK.internal.vm.vector;

/** Names what the patches of the Vector API use, and changes nothing. */
public class VectorSupport {
    public static class VectorPayload {
        protected final native Object getPayload();
    }

    public static class Vector extends VectorPayload {}

    public static class VectorMask extends VectorPayload {}

    public interface UnaryOperation {
        Vector apply(Vector v, VectorMask m);
    }

    public interface BinaryOperation {
        VectorPayload apply(VectorPayload v, VectorPayload w, VectorMask m);
    }
}
