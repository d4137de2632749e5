package goblet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The loader of every class outside the JDK. It also finds the JDK's classes and resources. */
public final class ClassPathLoader extends ClassLoader {
    public static final ClassLoader INSTANCE = new ClassPathLoader();

    private ClassPathLoader() {
        super("app", null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return Class.forName(name, false, this);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return open(name);
    }

    /** Returns the first resource with a name, or null. */
    public static InputStream open(String name) {
        try {
            for (int source = 0; source < Host.sources(); source++) {
                byte[] contents = Host.resource(name, source);
                if (contents != null) return new ByteArrayInputStream(contents);
            }
            return null;
        } catch (IOException unreadable) {
            return null;
        }
    }

    @Override
    public URL getResource(String name) {
        try {
            Enumeration<URL> all = getResources(name);
            return all.hasMoreElements() ? all.nextElement() : null;
        } catch (IOException unreadable) {
            return null;
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = new ArrayList<>();
        for (int source = 0; source < Host.sources(); source++) {
            byte[] contents = Host.resource(name, source);
            if (contents != null) found.add(new URL("classpath", "", -1, "/" + source + "/" + name, new Handler(contents)));
        }
        return Collections.enumeration(found);
    }

    private static final class Handler extends URLStreamHandler {
        private final byte[] contents;

        Handler(byte[] contents) {
            this.contents = contents;
        }

        @Override
        protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(contents);
                }
            };
        }

        @Override
        protected java.net.InetAddress getHostAddress(URL url) {
            return null;
        }
    }
}
