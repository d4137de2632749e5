package JAVA.lang;

import goblet.Host;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.String;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Each part of what a JVM sets up at its start is made when it is first used. */
public final class System {
    private static final int SHORT_COPY = 16;

    static InputStream in;
    static PrintStream out, err;
    private static Properties props;
    private static boolean hasProperties;

    static {}

    static final class Lazy_in {
        static InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    }

    static final class Lazy_out {
        static PrintStream out = standardStream(FileDescriptor.out, "stdout.encoding");
    }

    static final class Lazy_err {
        static PrintStream err = standardStream(FileDescriptor.err, "stderr.encoding");
    }

    static final class Lazy_props {
        static Properties props = initialProperties();
    }

    /** Short runs of references are copied here, where that is faster than a call to Go. */
    public static void arraycopy(Object source, int from, Object destination, int to, int count) {
        if (count <= SHORT_COPY && source instanceof Object[] a && destination != null && destination.getClass() == a.getClass()) {
            Object[] b = (Object[]) destination;
            if ((from | to | count) >= 0 && from <= a.length - count && to <= b.length - count) {
                if (from < to) for (int i = count - 1; i >= 0; i--) b[to + i] = a[from + i];
                else for (int i = 0; i < count; i++) b[to + i] = a[from + i];
                return;
            }
        }
        arraycopy0(source, from, destination, to, count);
    }

    private static native void arraycopy0(Object source, int from, Object destination, int to, int count);

    public static java.io.Console console() {
        return null;
    }

    public static void setIn(InputStream stream) {
        in = stream;
    }

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void setErr(PrintStream stream) {
        err = stream;
    }

    static PrintStream standardStream(FileDescriptor file, String encodingProperty) {
        String encoding = Host.property(encodingProperty);
        Charset charset = encoding == null ? Charset.defaultCharset() : Charset.forName(encoding);
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(file), 8192), true, charset);
    }

    static Properties initialProperties() {
        Map<String, String> initial = new HashMap<>();
        VersionProps.init(initial);
        for (String name : Host.propertyNames()) initial.put(name, Host.property(name));
        Properties properties = new Properties();
        properties.putAll(initial);
        hasProperties = true;
        return properties;
    }

    private static native void checkKey(String key);

    public static String getProperty(String key) {
        checkKey(key);
        if (hasProperties || isAboutVersion(key)) return props.getProperty(key);
        return Host.property(key);
    }

    private static boolean isAboutVersion(String key) {
        return key.startsWith("java.v") || key.startsWith("java.runtime.") || key.startsWith("java.specification.")
                || key.equals("java.class.version");
    }

    public static String getProperty(String key, String otherwise) {
        String value = getProperty(key);
        return value == null ? otherwise : value;
    }

    public static void setProperties(Properties properties) {
        props = properties == null ? initialProperties() : properties;
    }

    static final class Lazy_lineSeparator {
        static final String lineSeparator = Host.property("line.separator");
    }

    public static native void setJavaLangAccess();
}
