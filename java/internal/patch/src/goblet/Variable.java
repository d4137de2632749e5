package goblet;

import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The one class of VarHandle. The compiler trusts its final fields, so an access through a constant
 * handle folds to the checks and the load or store that it needs. Primitives pass as their bits.
 */
public final class Variable extends JAVA.lang.invoke.VarHandle {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long LENGTH_OFFSET = 8, ELEMENTS_OFFSET = 16;

    // The operations, numbered as the linker does.
    private static final int COMPARE_AND_SET = 0, WEAK_COMPARE_AND_SET = 1, COMPARE_AND_EXCHANGE = 2,
            GET_AND_SET = 3, ADD = 4, OR = 5, AND = 6, XOR = 7, SET = 8, GET = 9;

    // Where a variable is. The first three are also the number of its coordinates.
    private static final int STATIC = 0, FIELD = 1, ELEMENT = 2, BYTES = 3, SWAPPED_BYTES = 4;

    private final int place, size;
    private final Class<?> holder, type;
    private final char kind;
    private final long offset;
    private final boolean readOnly;

    private Variable(int place, Class<?> holder, Class<?> type, long offset, boolean readOnly) {
        this.place = place;
        this.holder = holder;
        this.type = type;
        this.offset = offset;
        this.readOnly = readOnly;
        kind = Members.kindOf(type);
        size = kind == 'L' ? 8 : 1 << "ZBCSIFJD".indexOf(kind) / 2;
    }

    public static Variable ofField(Field field, boolean honourFinal) {
        Class<?> holder = field.getDeclaringClass();
        long offset = Members.locate(holder, ((JAVA.lang.reflect.Field) (Object) field).slot);
        int flags = field.getModifiers();
        return new Variable(Modifier.isStatic(flags) ? STATIC : FIELD, holder, field.getType(), offset,
                honourFinal && Modifier.isFinal(flags));
    }

    public static Variable ofElements(Class<?> array) {
        if (!array.isArray()) throw new IllegalArgumentException("not an array: " + array);
        return new Variable(ELEMENT, array, array.getComponentType(), ELEMENTS_OFFSET, false);
    }

    /** Views a byte[] as wider primitives. */
    public static Variable ofBytes(Class<?> view, boolean bigEndian) {
        return ofView(byte[].class, view, bigEndian);
    }

    /** Views a ByteBuffer as wider primitives. */
    public static Variable ofBuffers(Class<?> view, boolean bigEndian) {
        return ofView(ByteBuffer.class, view, bigEndian);
    }

    private static Variable ofView(Class<?> holder, Class<?> view, boolean bigEndian) {
        Variable element = ofElements(view);
        if (element.kind == 'L' || element.size == 1) throw new UnsupportedOperationException();
        return new Variable(bigEndian ? SWAPPED_BYTES : BYTES, holder, element.type, ELEMENTS_OFFSET, false);
    }

    public Class<?> varType() {
        return type;
    }

    public List<Class<?>> coordinateTypes() {
        return List.<Class<?>>of(holder, int.class).subList(0, Math.min(place, ELEMENT));
    }

    public JAVA.lang.invoke.VarHandle withInvokeExactBehavior() {
        return this;
    }

    public JAVA.lang.invoke.VarHandle withInvokeBehavior() {
        return this;
    }

    @ForceInline
    public boolean holdsReferences() {
        return kind == 'L';
    }

    /** Checks an access, and returns its offset from the base. */
    @ForceInline
    private long locate(int operation, int coordinates, Object base, int index) {
        if (coordinates != (place < ELEMENT ? place : ELEMENT)) throw wrongType();
        if (readOnly && operation != GET) throw new UnsupportedOperationException();
        if (place == STATIC) return offset;
        holder.cast(Objects.requireNonNull(base));
        if (place == FIELD) return offset;
        if (holder == ByteBuffer.class) return locateInBuffer(operation, (ByteBuffer) base, index);
        int length = UNSAFE.getInt(base, LENGTH_OFFSET) - (place == ELEMENT ? 0 : size - 1);
        if (index < 0 || index >= length) throw outOfBounds(index, length);
        return offset + (long) index * (place == ELEMENT ? size : 1);
    }

    private long locateInBuffer(int operation, ByteBuffer buffer, int index) {
        if (buffer.isReadOnly() && operation != GET) throw new ReadOnlyBufferException();
        return ((JAVA.nio.ByteBuffer) (Object) buffer).address + Objects.checkIndex(index, buffer.limit() - size + 1);
    }

    private static RuntimeException outOfBounds(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    private RuntimeException wrongType() {
        return new WrongMethodTypeException("the call does not fit a VarHandle of " + type + " at " + coordinateTypes());
    }

    /** For a comparing set, the result is null if it failed. */
    @ForceInline
    public Object access(int operation, int coordinates, Object base, int index, Object first, Object second) {
        long at = locate(operation, coordinates, base, index);
        if (operation >= ADD && operation <= XOR) throw new UnsupportedOperationException();
        Object old = UNSAFE.getReference(base, at);
        if (operation == GET) return old;
        boolean compares = operation <= COMPARE_AND_EXCHANGE;
        Object value = type.cast(compares ? second : first);
        if (place == ELEMENT && value != null && base.getClass() != holder
                && !base.getClass().getComponentType().isInstance(value)) {
            throw new ArrayStoreException();
        }
        boolean stores = !compares || old == first;
        if (stores) UNSAFE.putReference(base, at, value);
        return operation > WEAK_COMPARE_AND_SET ? old : stores ? this : null;
    }

    /** For a comparing set, the result is 0 if it failed and 1 if not. */
    @ForceInline
    public long access(int operation, int coordinates, Object base, int index, long first, long second) {
        long at = locate(operation, coordinates, base, index);
        if (holder == ByteBuffer.class) base = ((JAVA.nio.ByteBuffer) base).hb;
        long old = operation == SET ? 0 : load(base, at);
        if (operation <= COMPARE_AND_EXCHANGE) {
            if (old == first) store(base, at, second);
            return operation == COMPARE_AND_EXCHANGE ? old : old == first ? 1 : 0;
        }
        if (operation != GET) store(base, at, combine(operation, old, first));
        return old;
    }

    @ForceInline
    private long combine(int operation, long old, long operand) {
        if (operation == SET || operation == GET_AND_SET) return operand;
        if (operation == ADD ? kind == 'Z' : kind == 'F' || kind == 'D') throw new UnsupportedOperationException();
        if (operation != ADD) return operation == OR ? old | operand : operation == AND ? old & operand : old ^ operand;
        if (kind == 'F') return toBits(toF(old, this) + toF(operand, this), this);
        return kind == 'D' ? toBits(toD(old, this) + toD(operand, this), this) : old + operand;
    }

    @ForceInline
    private long load(Object base, long at) {
        long bits = size == 1 ? UNSAFE.getByte(base, at) : size == 2 ? UNSAFE.getShort(base, at)
                : size == 4 ? UNSAFE.getInt(base, at) : UNSAFE.getLong(base, at);
        bits = reorder(bits);
        return kind == 'C' ? (char) bits : bits;
    }

    @ForceInline
    private void store(Object base, long at, long bits) {
        bits = reorder(bits);
        if (size == 1) UNSAFE.putByte(base, at, (byte) bits);
        else if (size == 2) UNSAFE.putShort(base, at, (short) bits);
        else if (size == 4) UNSAFE.putInt(base, at, (int) bits);
        else UNSAFE.putLong(base, at, bits);
    }

    @ForceInline
    private long reorder(long bits) {
        if (place != SWAPPED_BYTES) return bits;
        return size == 2 ? Short.reverseBytes((short) bits) : size == 4 ? Integer.reverseBytes((int) bits) : Long.reverseBytes(bits);
    }

    // The linker converts a call's values with these.

    @ForceInline
    public static long toBits(int value, Variable v) {
        return v.kind == 'F' || v.kind == 'D' ? toBits((long) value, v) : value;
    }

    @ForceInline
    public static long toBits(long value, Variable v) {
        if (v.kind == 'J') return value;
        return v.kind == 'F' ? toBits((float) value, v) : toBits((double) value, v);
    }

    @ForceInline
    public static long toBits(float value, Variable v) {
        return v.kind == 'F' ? Float.floatToRawIntBits(value) : toBits((double) value, v);
    }

    @ForceInline
    public static long toBits(double value, Variable v) {
        if (v.kind != 'D') throw v.wrongType();
        return Double.doubleToRawLongBits(value);
    }

    public static long toBits(Object value, Variable v) {
        if (!Members.accepts(v.type, Objects.requireNonNull(value))) throw new ClassCastException(value.getClass().getName());
        value = Members.widen(value, v.type);
        if (value instanceof Boolean z) return z ? 1 : 0;
        if (value instanceof Character c) return c;
        if (value instanceof Float f) return Float.floatToRawIntBits(f);
        return value instanceof Double d ? Double.doubleToRawLongBits(d) : ((Number) value).longValue();
    }

    @ForceInline
    public static int toI(long bits, Variable v) {
        if (v.size == 8 || v.kind == 'F') throw v.wrongType();
        return (int) bits;
    }

    @ForceInline
    public static long toJ(long bits, Variable v) {
        return v.kind == 'J' ? bits : toI(bits, v);
    }

    @ForceInline
    public static float toF(long bits, Variable v) {
        return v.kind == 'F' ? Float.intBitsToFloat((int) bits) : toJ(bits, v);
    }

    @ForceInline
    public static double toD(long bits, Variable v) {
        return v.kind == 'D' ? Double.longBitsToDouble(bits) : v.kind == 'F' ? (double) toF(bits, v) : (double) toJ(bits, v);
    }

    public static Object toO(long bits, Variable v) {
        switch (v.kind) {
            case 'Z': return bits != 0;
            case 'B': return (byte) bits;
            case 'C': return (char) bits;
            case 'S': return (short) bits;
            case 'I': return (int) bits;
            case 'J': return bits;
            case 'F': return toF(bits, v);
            default: return toD(bits, v);
        }
    }

    // Reflection goes through these.

    public Object read(Object base, int index) {
        if (place == STATIC) base = null;
        return holdsReferences() ? access(GET, place, base, index, null, null) : toO(access(GET, place, base, index, 0, 0), this);
    }

    public Object readAs(Object base, int index, Class<?> primitive) {
        if (!Members.widens(kind, Members.kindOf(primitive))) throw new IllegalArgumentException("argument type mismatch");
        return Members.widen(read(base, index), primitive);
    }

    public void write(Object base, int index, Object value) {
        if (!Members.accepts(type, value)) throw new IllegalArgumentException("argument type mismatch");
        if (place == STATIC) base = null;
        if (holdsReferences()) access(SET, place, base, index, value, null);
        else access(SET, place, base, index, toBits(value, this), 0);
    }
}
