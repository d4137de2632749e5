package JDK.internal.loader;

import goblet.ClassPathLoader;

class ClassLoaders {
    static {}

    public static ClassLoader platformClassLoader() {
        return ClassPathLoader.INSTANCE;
    }

    public static ClassLoader appClassLoader() {
        return ClassPathLoader.INSTANCE;
    }
}
