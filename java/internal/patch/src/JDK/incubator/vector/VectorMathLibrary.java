package JDK.incubator.vector;

import JDK.internal.vm.vector.VectorSupport;
import java.util.function.IntFunction;

interface VectorOperators$Unary {}

interface VectorOperators$Binary {}

/** From JDK 25 on it looks for a native library of transcendental functions. The scalar code does without. */
class VectorMathLibrary {
    static {}

    static Vector unaryMathOp(VectorOperators$Unary op, int code, VectorSpecies species,
            IntFunction<VectorSupport.UnaryOperation> scalarCode, Vector v) {
        return (Vector) scalarCode.apply(code).apply(v, null);
    }

    static Vector binaryMathOp(VectorOperators$Binary op, int code, VectorSpecies species,
            IntFunction<VectorSupport.BinaryOperation> scalarCode, Vector v, Vector w) {
        return (Vector) scalarCode.apply(code).apply(v, w, null);
    }
}
