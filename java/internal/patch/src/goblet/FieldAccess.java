package goblet;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.reflect.FieldAccessor;

/** Reads and writes a field for reflection. */
public final class FieldAccess implements FieldAccessor {
    private final Field field;
    private final Variable variable;
    private final boolean isStatic, readOnly;

    public FieldAccess(Field field, boolean override) {
        this.field = field;
        variable = Variable.ofField(field, false);
        isStatic = Modifier.isStatic(field.getModifiers());
        readOnly = Modifier.isFinal(field.getModifiers()) && (!override || isStatic || Members.isTrusted(field.getDeclaringClass()));
    }

    private Object checked(Object holder) {
        if (isStatic || field.getDeclaringClass().isAssignableFrom(holder.getClass())) return holder;
        throw new IllegalArgumentException(refusal(holder));
    }

    private String refusal(Object value) {
        String modifiers = (isStatic ? "static " : "") + (Modifier.isFinal(field.getModifiers()) ? "final " : "");
        return "Can not set " + modifiers + field.getType().getName() + " field " + field.getDeclaringClass().getName()
                + "." + field.getName() + " to " + (value == null ? "null value" : value.getClass().getName());
    }

    public Object get(Object holder) {
        return variable.read(checked(holder), 0);
    }

    public void set(Object holder, Object value) throws IllegalAccessException {
        checked(holder);
        if (readOnly) throw new IllegalAccessException(refusal(value));
        if (!Members.accepts(field.getType(), value)) throw new IllegalArgumentException(refusal(value));
        variable.write(holder, 0, value);
    }

    public boolean getBoolean(Object holder) {
        return (boolean) variable.readAs(checked(holder), 0, boolean.class);
    }

    public void setBoolean(Object holder, boolean value) throws IllegalAccessException {
        set(holder, value);
    }

    public byte getByte(Object holder) {
        return (byte) variable.readAs(checked(holder), 0, byte.class);
    }

    public void setByte(Object holder, byte value) throws IllegalAccessException {
        set(holder, value);
    }

    public char getChar(Object holder) {
        return (char) variable.readAs(checked(holder), 0, char.class);
    }

    public void setChar(Object holder, char value) throws IllegalAccessException {
        set(holder, value);
    }

    public short getShort(Object holder) {
        return (short) variable.readAs(checked(holder), 0, short.class);
    }

    public void setShort(Object holder, short value) throws IllegalAccessException {
        set(holder, value);
    }

    public int getInt(Object holder) {
        return (int) variable.readAs(checked(holder), 0, int.class);
    }

    public void setInt(Object holder, int value) throws IllegalAccessException {
        set(holder, value);
    }

    public long getLong(Object holder) {
        return (long) variable.readAs(checked(holder), 0, long.class);
    }

    public void setLong(Object holder, long value) throws IllegalAccessException {
        set(holder, value);
    }

    public float getFloat(Object holder) {
        return (float) variable.readAs(checked(holder), 0, float.class);
    }

    public void setFloat(Object holder, float value) throws IllegalAccessException {
        set(holder, value);
    }

    public double getDouble(Object holder) {
        return (double) variable.readAs(checked(holder), 0, double.class);
    }

    public void setDouble(Object holder, double value) throws IllegalAccessException {
        set(holder, value);
    }
}
