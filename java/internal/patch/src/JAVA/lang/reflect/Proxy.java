package JAVA.lang.reflect;

import goblet.Host;
import java.lang.reflect.InvocationHandler;

class Proxy {
    public static Object newProxyInstance(ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        throw Host.unsupported("general reflection (dynamic proxies)");
    }
}
