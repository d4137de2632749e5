package JAVA.util;

import goblet.Providers;
import java.util.Iterator;

final class ServiceLoader {
    private Class<?> service;

    private Iterator<?> newLookupIterator() {
        return new Providers(service);
    }
}
