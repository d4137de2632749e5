package JAVA.lang;

import goblet.Frame;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

class StackWalker {
    public Object walk(Function<Object, ?> function) {
        return function.apply(Frame.ofCallers().stream());
    }

    public void forEach(Consumer<Object> action) {
        Frame.ofCallers().forEach(action);
    }

    public java.lang.Class<?> getCallerClass() {
        List<Frame> frames = Frame.ofCallers();
        if (frames.size() < 2) throw new IllegalCallerException("no caller frame");
        return frames.get(1).getDeclaringClass();
    }
}
