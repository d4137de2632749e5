package JAVA.lang;

import goblet.ClassPathLoader;
import goblet.Members;
import goblet.Modules;
import java.io.InputStream;
import java.io.ObjectStreamField;
import java.lang.ClassLoader;
import java.lang.Module;
import java.lang.String;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URL;

/** The runtime makes mirrors before any code has run, so this class has nothing to initialize. */
public final class Class {
    private static final int INTERFACE = 1, PRIMITIVE = 2, HIDDEN = 4, FROM_JDK = 8;

    // The runtime sets these three, and never runs the constructor.
    private final int id, traits;
    private final Class componentType;

    /** The runtime's ID of the class of arrays of this reference type, once reflection has made one. */
    private int arrayId;
    /** 0 until it is known, and then 1 for yes or -1 for no. */
    private byte selfComparable;
    private Object[] enumConstants;

    static {}

    private Class(int id, int traits, Class componentType) {
        this.id = id;
        this.traits = traits;
        this.componentType = componentType;
    }

    static final class Lazy_EMPTY_CLASS_ARRAY {
        static final Class[] EMPTY_CLASS_ARRAY = {};
    }

    static final class Lazy_serialPersistentFields {
        static final ObjectStreamField[] serialPersistentFields = {};
    }

    private java.lang.Class<?> self() {
        return (java.lang.Class<?>) (Object) this;
    }

    public boolean isInterface() {
        return (traits & INTERFACE) != 0;
    }

    public boolean isPrimitive() {
        return (traits & PRIMITIVE) != 0;
    }

    public boolean isHidden() {
        return (traits & HIDDEN) != 0;
    }

    public boolean isArray() {
        return componentType != null;
    }

    private native int modifiers();

    public int getModifiers() {
        return modifiers();
    }

    private native boolean declaresComparable();

    /** Reports whether class C implements Comparable<C> directly, which hash maps would parse generic types to learn. */
    public boolean comparesToItself() {
        if (selfComparable == 0) selfComparable = (byte) (declaresComparable() ? 1 : -1);
        return selfComparable > 0;
    }

    public boolean desiredAssertionStatus() {
        return false;
    }

    public ClassLoader getClassLoader() {
        return getClassLoader0();
    }

    ClassLoader getClassLoader0() {
        return (traits & FROM_JDK) != 0 ? null : ClassPathLoader.INSTANCE;
    }

    public Module getModule() {
        return Modules.of(self());
    }

    public Package getPackage() {
        return isPrimitive() || isArray() ? null : ((JAVA.lang.ClassLoader) (Object) ClassPathLoader.INSTANCE).definePackage(self());
    }

    private static native Class forName0(String name, boolean initialize, ClassLoader loader, Class caller)
            throws ClassNotFoundException;

    public static Class forName(String name) throws ClassNotFoundException {
        return forName0(name, true, null, null);
    }

    public static Class forName(Module module, String name) {
        try {
            return forName0(name, false, null, null);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private native String resolveName(String name);

    public InputStream getResourceAsStream(String name) {
        return ClassPathLoader.open(resolveName(name));
    }

    public URL getResource(String name) {
        return ClassPathLoader.INSTANCE.getResource(resolveName(name));
    }

    JDK.internal.reflect.ConstantPool getConstantPool() {
        var pool = new JDK.internal.reflect.ConstantPool();
        pool.constantPoolOop = this;
        return pool;
    }

    Object[] getEnumConstantsShared() {
        if (enumConstants == null && self().isEnum()) enumConstants = Members.enumConstants(self());
        return enumConstants;
    }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
        return Members.declaredField(self(), name);
    }

    private Field[] getDeclaredFields0(boolean publicOnly) {
        return Members.fields(self(), publicOnly);
    }

    private Method[] getDeclaredMethods0(boolean publicOnly) {
        return Members.methods(self(), publicOnly);
    }

    private Constructor<?>[] getDeclaredConstructors0(boolean publicOnly) {
        return Members.constructors(self(), publicOnly);
    }

    private RecordComponent[] getRecordComponents0() {
        return Members.recordComponents(self());
    }
}
