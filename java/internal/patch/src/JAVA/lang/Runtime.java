package JAVA.lang;

import goblet.Host;
import java.lang.Class;
import java.lang.String;

class Runtime {
    public void gc() {
        Host.collect();
        JAVA.lang.ref.Reference.processCleared();
    }

    /** The JDK's libraries need no loading, as their natives are in Go. */
    void loadLibrary0(Class<?> caller, String name) {
        if (Host.moduleName(caller) == null) throw Host.unsupported("JNI (System.loadLibrary of " + name + ")");
    }

    void load0(Class<?> caller, String file) {
        throw Host.unsupported("JNI (System.load of " + file + ")");
    }
}
