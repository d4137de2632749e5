package JDK.internal.reflect;

import goblet.Call;
import goblet.FieldAccess;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.FieldAccessor;
import jdk.internal.reflect.MethodAccessor;

class ReflectionFactory {
    public FieldAccessor newFieldAccessor(Field field, boolean override) {
        return new FieldAccess(field, override);
    }

    public MethodAccessor newMethodAccessor(Method method) {
        return new Call(method, null);
    }

    public MethodAccessor newMethodAccessor(Method method, boolean callerSensitive) {
        return new Call(method, null);
    }

    public ConstructorAccessor newConstructorAccessor(Constructor<?> constructor) {
        return new Call(constructor, constructor.getDeclaringClass());
    }

    /** For serialization, which makes an object with the constructor of one of its superclasses. */
    private final Constructor<?> generateConstructor(Class<?> type, Constructor<?> constructor) {
        var copy = ((JAVA.lang.reflect.Constructor) (Object) constructor).unrelatedCopy();
        copy.constructorAccessor = new Call(constructor, type);
        ((Constructor<?>) (Object) copy).setAccessible(true);
        return (Constructor<?>) (Object) copy;
    }
}
