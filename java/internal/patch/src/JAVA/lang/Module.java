package JAVA.lang;

import goblet.ClassPathLoader;
import java.io.InputStream;
import java.lang.Class;
import java.lang.String;

/** A module is only a name. The JDK's export their standard packages, and open none to programs. */
public final class Module {
    public String name;

    private boolean implIsExportedOrOpen(String pkg, Module other, boolean open) {
        if (name == null || other.name != null || name.equals("jdk.unsupported")) return true;
        return !open && !pkg.startsWith("sun.") && !pkg.contains(".internal");
    }

    public boolean canRead(Module other) {
        return true;
    }

    public boolean canUse(Class<?> service) {
        return true;
    }

    void implAddUses(Class<?> service) {}

    public InputStream getResourceAsStream(String path) {
        return ClassPathLoader.open(path.startsWith("/") ? path.substring(1) : path);
    }
}
