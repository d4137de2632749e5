package goblet;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;

/** Finds the providers of a service: those in the JDK's modules, and then those on the class path. */
public final class Providers implements Iterator<ServiceLoader.Provider<Object>> {
    private final Class<?> service;
    private Iterator<String> names;

    public Providers(Class<?> service) {
        this.service = service;
    }

    private Iterator<String> names() {
        if (names != null) return names;
        Set<String> found = new LinkedHashSet<>();
        if (Host.moduleName(service) != null) found.addAll(Arrays.asList(Host.providers(service)));
        for (int source = 1; source < Host.sources(); source++) {
            for (String line : listIn(source).split("\n")) {
                String name = line.substring(0, line.concat("#").indexOf('#')).trim();
                if (!name.isEmpty()) found.add(name);
            }
        }
        return names = found.iterator();
    }

    private String listIn(int source) {
        try {
            byte[] list = Host.resource("META-INF/services/" + service.getName(), source);
            return list == null ? "" : new String(list, StandardCharsets.UTF_8);
        } catch (IOException cause) {
            throw failure("Error reading configuration file", cause);
        }
    }

    private Error failure(String message, Throwable cause) {
        return new ServiceConfigurationError(service.getName() + ": " + message, cause);
    }

    @Override
    public boolean hasNext() {
        return names().hasNext();
    }

    @Override
    public ServiceLoader.Provider<Object> next() {
        String name = names().next();
        Class<?> type = Class.forName(null, name);
        if (type == null) throw failure("Provider " + name + " not found", null);
        if (!service.isAssignableFrom(type)) throw failure(type + " not a subtype", null);
        return new ServiceLoader.Provider<>() {
            @Override
            public Class<?> type() {
                return type;
            }

            @Override
            public Object get() {
                try {
                    return new Call(type.getDeclaredConstructor(), type).newInstance(null);
                } catch (NoSuchMethodException | InvocationTargetException cause) {
                    throw failure("Provider " + name + " could not be instantiated", cause.getCause());
                }
            }
        };
    }
}
