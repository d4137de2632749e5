package JAVA.lang.invoke;

import goblet.Host;
import goblet.Members;
import goblet.Variable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import jdk.internal.reflect.Reflection;

/** Of all this, only VarHandles are supported. A lookup may access anything. */
public class MethodHandles {
    static {}

    /** Whatever makes a method handle comes by this field. */
    static final class Lazy_IMPL_NAMES {
        static final Object IMPL_NAMES = Host.unsupported("method handles");
    }

    public static Lookup lookup() {
        return Lookup.of(Reflection.getCallerClass());
    }

    public static Lookup publicLookup() {
        return Lookup.of(Object.class);
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller) {
        return Lookup.of(target);
    }

    public static VarHandle arrayElementVarHandle(Class<?> array) {
        return Variable.ofElements(array);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> view, ByteOrder order) {
        return Variable.ofBytes(view, order == ByteOrder.BIG_ENDIAN);
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> view, ByteOrder order) {
        return Variable.ofBuffers(view, order == ByteOrder.BIG_ENDIAN);
    }

    public static final class Lookup {
        private static final int FULL_ACCESS = 0x5f;

        private Class<?> lookupClass;
        private int allowedModes;

        static {}

        static final class Lazy_IMPL_LOOKUP {
            static final Object IMPL_LOOKUP = Host.unsupported("method handles");
        }

        static Lookup of(Class<?> caller) {
            Lookup lookup = Host.allocate(Lookup.class);
            lookup.lookupClass = caller;
            lookup.allowedModes = FULL_ACCESS;
            return lookup;
        }

        public Class<?> ensureInitialized(Class<?> type) {
            Host.initialize(type);
            return type;
        }

        public VarHandle findVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
            return find(holder, name, type, false);
        }

        public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type) throws ReflectiveOperationException {
            return find(holder, name, type, true);
        }

        public VarHandle unreflectVarHandle(Field field) {
            return Variable.ofField(field, true);
        }

        private VarHandle find(Class<?> holder, String name, Class<?> type, boolean isStatic) throws ReflectiveOperationException {
            Field field = Members.inheritedField(holder, name);
            boolean found = field != null && field.getType() == type;
            if (found && Modifier.isStatic(field.getModifiers()) == isStatic) return unreflectVarHandle(field);
            String message = "no such field: " + holder.getName() + "." + name + "/" + type.getName();
            throw found ? new IllegalAccessException(message) : new NoSuchFieldException(message);
        }
    }
}
