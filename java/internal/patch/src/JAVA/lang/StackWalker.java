package JAVA.lang;

import goblet.Host;
import java.util.function.Consumer;
import java.util.function.Function;

class StackWalker {
    public Object walk(Function<?, ?> function) {
        throw Host.unsupported("StackWalker");
    }

    public void forEach(Consumer<?> action) {
        throw Host.unsupported("StackWalker");
    }

    public java.lang.Class<?> getCallerClass() {
        throw Host.unsupported("StackWalker");
    }
}
