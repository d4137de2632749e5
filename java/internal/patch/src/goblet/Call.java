package goblet;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.MethodAccessor;

/** Calls a method or constructor for reflection. */
public final class Call implements MethodAccessor, ConstructorAccessor {
    private final Executable target;
    private final Class<?> made;
    private final Class<?>[] parameters;
    private final Invoker invoker;

    /** For a constructor, made is the class to instantiate. */
    public Call(Executable target, Class<?> made) {
        this.target = target;
        this.made = made;
        parameters = target.getParameterTypes();
        Object member = target;
        int slot = target instanceof Method ? ((JAVA.lang.reflect.Method) member).slot : ((JAVA.lang.reflect.Constructor) member).slot;
        invoker = Members.invoker(target.getDeclaringClass(), slot);
    }

    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
        if (Modifier.isStatic(target.getModifiers())) {
            Host.initialize(target.getDeclaringClass());
        } else if (!target.getDeclaringClass().isAssignableFrom(receiver.getClass())) {
            throw new IllegalArgumentException("object is not an instance of declaring class");
        }
        if ((arguments == null ? 0 : arguments.length) != parameters.length) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        Object[] converted = new Object[parameters.length];
        for (int i = 0; i < converted.length; i++) {
            if (!Members.accepts(parameters[i], arguments[i])) throw new IllegalArgumentException("argument type mismatch");
            converted[i] = Members.widen(arguments[i], parameters[i]);
        }
        try {
            return invoker.call(receiver, converted);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    public Object invoke(Object receiver, Object[] arguments, Class<?> caller) throws InvocationTargetException {
        return invoke(receiver, arguments);
    }

    public Object newInstance(Object[] arguments) throws InvocationTargetException {
        Object instance = Host.allocate(made);
        invoke(instance, arguments);
        return instance;
    }
}
