package JDK.incubator.vector;

import JDK.internal.vm.vector.VectorSupport;

abstract class Vector extends VectorSupport.Vector {}

interface VectorSpecies {}

abstract class AbstractSpecies {
    interface RVOp {
        long apply(int lane);
    }

    public native int elementSize();

    public native int vectorBitSize();

    abstract AbstractVector rvOp(RVOp bitsOfLane);
}

abstract class AbstractVector extends Vector {
    abstract AbstractSpecies vspecies();

    /** The JDK's own goes through a memory segment, which needs method handles. */
    final AbstractVector defaultReinterpret(AbstractSpecies to) {
        Object lanes = getPayload();
        int fromBits = vspecies().elementSize(), toBits = to.elementSize(), allBits = vspecies().vectorBitSize();
        return to.rvOp(lane -> {
            long bits = 0;
            for (int at = 0, from = lane * toBits; at < toBits && from < allBits; at += fromBits, from += fromBits) {
                bits |= unsignedBits(lanes, from / fromBits) >>> from % fromBits << at;
            }
            return bits;
        });
    }

    private static long unsignedBits(Object lanes, int i) {
        if (lanes instanceof byte[] bytes) return bytes[i] & 0xffL;
        if (lanes instanceof short[] shorts) return shorts[i] & 0xffffL;
        if (lanes instanceof int[] ints) return ints[i] & 0xffffffffL;
        if (lanes instanceof float[] floats) return Float.floatToRawIntBits(floats[i]) & 0xffffffffL;
        if (lanes instanceof double[] doubles) return Double.doubleToRawLongBits(doubles[i]);
        return ((long[]) lanes)[i];
    }
}
