package JAVA.lang.reflect;

import goblet.Variable;

final class Array {
    private static Variable element(Object array) {
        if (!array.getClass().isArray()) throw new IllegalArgumentException("Argument is not an array");
        return Variable.ofElements(array.getClass());
    }

    public static Object get(Object array, int index) {
        return element(array).read(array, index);
    }

    public static void set(Object array, int index, Object value) {
        element(array).write(array, index, value);
    }

    private static Object get(Object array, int index, Class<?> type) {
        return element(array).readAs(array, index, type);
    }

    private static void setPrimitive(Object array, int index, Object value) {
        if (array instanceof Object[]) throw new IllegalArgumentException("Argument is not an array of primitive type");
        set(array, index, value);
    }

    public static boolean getBoolean(Object array, int index) {
        return (boolean) get(array, index, boolean.class);
    }

    public static void setBoolean(Object array, int index, boolean value) {
        setPrimitive(array, index, value);
    }

    public static byte getByte(Object array, int index) {
        return (byte) get(array, index, byte.class);
    }

    public static void setByte(Object array, int index, byte value) {
        setPrimitive(array, index, value);
    }

    public static char getChar(Object array, int index) {
        return (char) get(array, index, char.class);
    }

    public static void setChar(Object array, int index, char value) {
        setPrimitive(array, index, value);
    }

    public static short getShort(Object array, int index) {
        return (short) get(array, index, short.class);
    }

    public static void setShort(Object array, int index, short value) {
        setPrimitive(array, index, value);
    }

    public static int getInt(Object array, int index) {
        return (int) get(array, index, int.class);
    }

    public static void setInt(Object array, int index, int value) {
        setPrimitive(array, index, value);
    }

    public static long getLong(Object array, int index) {
        return (long) get(array, index, long.class);
    }

    public static void setLong(Object array, int index, long value) {
        setPrimitive(array, index, value);
    }

    public static float getFloat(Object array, int index) {
        return (float) get(array, index, float.class);
    }

    public static void setFloat(Object array, int index, float value) {
        setPrimitive(array, index, value);
    }

    public static double getDouble(Object array, int index) {
        return (double) get(array, index, double.class);
    }

    public static void setDouble(Object array, int index, double value) {
        setPrimitive(array, index, value);
    }
}
