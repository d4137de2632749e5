package JAVA.lang.reflect;

import goblet.Host;
import goblet.ProxyClass;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Objects;

class Proxy {
    private InvocationHandler h;
    private Method[] methods;

    static {}

    public static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        ProxyClass made = ProxyClass.of(interfaces);
        Proxy proxy = (Proxy) Host.allocate(made.type);
        proxy.h = Objects.requireNonNull(handler);
        proxy.methods = made.methods;
        return proxy;
    }

    public static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces) {
        throw Host.unsupported("general reflection (Proxy.getProxyClass)");
    }

    public static boolean isProxyClass(Class<?> type) {
        return type.isHidden() && type.getSuperclass() == Proxy.class;
    }

    static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller) {
        throw Host.unsupported("general reflection (InvocationHandler.invokeDefault)");
    }

    final Object dispatch(int position, Object[] arguments) throws Throwable {
        try {
            return h.invoke(this, methods[position], arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            for (Class<?> declared : methods[position].getExceptionTypes()) {
                if (declared.isInstance(checked)) throw checked;
            }
            throw new UndeclaredThrowableException(checked);
        }
    }
}
