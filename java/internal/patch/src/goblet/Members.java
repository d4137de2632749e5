package goblet;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Makes the objects of reflection. A slot is a member's position among its class's fields or methods. */
public final class Members {
    private static final String ANNOTATIONS = "RuntimeVisibleAnnotations", ON_PARAMETERS = "RuntimeVisibleParameterAnnotations";

    // The parts of a description.
    private static final int NAME = 0, DESCRIPTOR = 1, FLAGS = 2, SIGNATURE = 3, EXCEPTIONS = 4;

    private static native int count(Class<?> holder, boolean methods);

    /** Finds a field by name, or a method by name and descriptor. Returns -1 if there is none. */
    private static native int slotOf(Class<?> holder, boolean method, String key);

    private static native String[] describe(Class<?> holder, boolean method, int slot);

    /** Returns the contents of a member's attribute, or null. */
    private static native byte[] attribute(Class<?> holder, boolean method, int slot, String name);

    /** Takes the Classes of the interfaces, and the keys of the methods. */
    static native Class<?> defineProxy(Object[] interfaces, Object[] methods);

    private static native Class<?> typeOf(String descriptor);

    /** Returns the offset of an instance field. For a static one, it initializes the class and returns the address. */
    static native long locate(Class<?> holder, int slot);

    static native Invoker invoker(Class<?> holder, int slot);

    public static Object[] enumConstants(Class<?> type) {
        int slot = slotOf(type, true, "values()[L".concat(type.getName().replace('.', '/')).concat(";"));
        return slot < 0 ? null : (Object[]) invoker(type, slot).call(null, null);
    }

    public static Field declaredField(Class<?> holder, String name) throws NoSuchFieldException {
        int slot = slotOf(holder, false, name.toString());
        if (slot < 0) throw new NoSuchFieldException(name);
        return field(holder, slot);
    }

    /** Returns the nearest field with a name in a class or its superclasses, or null. */
    public static Field inheritedField(Class<?> holder, String name) {
        for (; holder != null; holder = holder.getSuperclass()) {
            int slot = slotOf(holder, false, name);
            if (slot >= 0) return field(holder, slot);
        }
        return null;
    }

    private static Field field(Class<?> holder, int slot) {
        String[] about = describe(holder, false, slot);
        int flags = flags(about);
        boolean trusted = Modifier.isFinal(flags) && (Modifier.isStatic(flags) || isTrusted(holder));
        Object field = new JAVA.lang.reflect.Field(holder, about[NAME].intern(), typeOf(about[DESCRIPTOR]), flags, trusted, slot,
                signature(about), attribute(holder, false, slot, ANNOTATIONS));
        return (Field) field;
    }

    /** Reports whether not even reflection may change a class's final fields. */
    static boolean isTrusted(Class<?> holder) {
        return holder.isHidden() || holder.getSuperclass() == Record.class;
    }

    public static Field[] fields(Class<?> holder, boolean publicOnly) {
        List<Field> found = new ArrayList<>();
        for (int slot = 0; slot < count(holder, false); slot++) {
            if (!publicOnly || Modifier.isPublic(flags(describe(holder, false, slot)))) found.add(field(holder, slot));
        }
        return found.toArray(new Field[0]);
    }

    public static Method[] methods(Class<?> holder, boolean publicOnly) {
        return executables(holder, publicOnly, false).toArray(new Method[0]);
    }

    public static Constructor<?>[] constructors(Class<?> holder, boolean publicOnly) {
        return executables(holder, publicOnly, true).toArray(new Constructor<?>[0]);
    }

    private static List<Object> executables(Class<?> holder, boolean publicOnly, boolean constructors) {
        List<Object> found = new ArrayList<>();
        for (int slot = 0; slot < count(holder, true); slot++) {
            String[] about = describe(holder, true, slot);
            boolean wanted = constructors ? about[NAME].equals("<init>") : about[NAME].charAt(0) != '<';
            if (wanted && (!publicOnly || Modifier.isPublic(flags(about)))) found.add(executable(holder, slot, about));
        }
        return found;
    }

    private static Object executable(Class<?> holder, int slot, String[] about) {
        String descriptor = about[DESCRIPTOR];
        List<Class<?>> types = new ArrayList<>();
        int start = 1;
        for (int end; descriptor.charAt(start) != ')'; start = end + 1) {
            for (end = start; descriptor.charAt(end) == '['; ) end++;
            if (descriptor.charAt(end) == 'L') end = descriptor.indexOf(';', end);
            types.add(typeOf(descriptor.substring(start, end + 1)));
        }
        Class<?>[] parameters = types.toArray(new Class<?>[0]), exceptions = new Class<?>[about.length - EXCEPTIONS];
        for (int i = 0; i < exceptions.length; i++) exceptions[i] = typeOf(about[EXCEPTIONS + i]);
        byte[] annotations = attribute(holder, true, slot, ANNOTATIONS), onParameters = attribute(holder, true, slot, ON_PARAMETERS);
        if (about[NAME].equals("<init>")) {
            return new JAVA.lang.reflect.Constructor(holder, parameters, exceptions, flags(about), slot, signature(about),
                    annotations, onParameters);
        }
        return new JAVA.lang.reflect.Method(holder, about[NAME].intern(), parameters, typeOf(descriptor.substring(start + 1)),
                exceptions, flags(about), slot, signature(about), annotations, onParameters, attribute(holder, true, slot, "AnnotationDefault"));
    }

    /** A record's components are its instance fields, in order. */
    public static RecordComponent[] recordComponents(Class<?> record) {
        List<Object> found = new ArrayList<>();
        for (int slot = 0; slot < count(record, false); slot++) {
            String[] about = describe(record, false, slot);
            if (Modifier.isStatic(flags(about))) continue;
            var component = Host.allocate(JAVA.lang.reflect.RecordComponent.class);
            component.clazz = record;
            component.name = about[NAME];
            component.type = typeOf(about[DESCRIPTOR]);
            component.signature = signature(about);
            component.annotations = componentAnnotations(record, found.size());
            int accessor = slotOf(record, true, about[NAME] + "()" + about[DESCRIPTOR]);
            component.accessor = (Method) executable(record, accessor, describe(record, true, accessor));
            found.add(component);
        }
        return found.toArray(new RecordComponent[0]);
    }

    private static int flags(String[] about) {
        return Integer.parseInt(about[FLAGS]);
    }

    private static String signature(String[] about) {
        return about[SIGNATURE].isEmpty() ? null : about[SIGNATURE];
    }

    private static native byte[] componentAnnotations(Class<?> record, int component);

    /** Returns a method's name and descriptor. */
    static String keyOf(Method method) {
        String[] about = describe(method.getDeclaringClass(), true, ((JAVA.lang.reflect.Method) (Object) method).slot);
        return about[NAME] + about[DESCRIPTOR];
    }

    /** Returns the letter of a type in descriptors, which is L for any reference. */
    static char kindOf(Class<?> type) {
        if (!type.isPrimitive()) return 'L';
        if (type == long.class) return 'J';
        return type == boolean.class ? 'Z' : (char) (type.getName().charAt(0) - 'a' + 'A');
    }

    /** Returns the kind of the primitive in a box, or L. */
    static char boxedKind(Object value) {
        if (value instanceof Integer) return 'I';
        if (value instanceof Long) return 'J';
        if (value instanceof Double) return 'D';
        if (value instanceof Boolean) return 'Z';
        if (value instanceof Character) return 'C';
        if (value instanceof Float) return 'F';
        if (value instanceof Byte) return 'B';
        return value instanceof Short ? 'S' : 'L';
    }

    static boolean widens(char from, char to) {
        String numbers = from == 'C' ? "CIJFD" : "BSIJFD";
        return from == to || numbers.indexOf(from) >= 0 && numbers.indexOf(from) < numbers.indexOf(to);
    }

    /** Reports whether reflection may pass a value for a type, unboxing and widening it. */
    static boolean accepts(Class<?> type, Object value) {
        return type.isPrimitive() ? widens(boxedKind(value), kindOf(type)) : value == null || type.isInstance(value);
    }

    /** Returns a value that a type accepts in the box of that type. */
    static Object widen(Object value, Class<?> type) {
        char kind = kindOf(type);
        if (kind == 'L' || kind == boxedKind(value)) return value;
        Number number = value instanceof Character c ? Integer.valueOf(c) : (Number) value;
        if (kind == 'S') return number.shortValue();
        if (kind == 'I') return number.intValue();
        if (kind == 'J') return number.longValue();
        if (kind == 'F') return number.floatValue();
        return number.doubleValue();
    }
}
