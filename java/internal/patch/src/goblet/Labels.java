package goblet;

/** Matches the constant labels of pattern switches. The value is never null. */
public final class Labels {
    public static boolean isNumber(Object value, int label) {
        if (value instanceof Character c) return c == label;
        return value instanceof Number n && n.intValue() == label;
    }

    public static boolean isString(Object value, String label) {
        return label.equals(value);
    }

    public static boolean isNamed(Object value, String name) {
        return ((Enum<?>) value).name().equals(name);
    }

    public static boolean isConstant(Object value, Class<?> type, String name) {
        return type.isInstance(value) && isNamed(value, name);
    }
}
