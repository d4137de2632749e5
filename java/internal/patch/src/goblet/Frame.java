package goblet;

import java.util.ArrayList;
import java.util.List;

/** A frame for StackWalker, made from a stack trace. */
public final class Frame implements StackWalker.StackFrame {
    private final StackTraceElement element;

    private Frame(StackTraceElement element) {
        this.element = element;
    }

    /** Returns the frames from the caller of the StackWalker on, without those of reflection. */
    public static List<Frame> ofCallers() {
        List<Frame> frames = new ArrayList<>();
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            String holder = element.getClassName();
            boolean hidden = holder.startsWith("goblet.") || holder.equals("java.lang.StackWalker")
                    || holder.equals("java.lang.reflect.Method") || holder.equals("java.lang.reflect.Constructor");
            if (!hidden) frames.add(new Frame(element));
        }
        return frames;
    }

    public String getClassName() {
        return element.getClassName();
    }

    public String getMethodName() {
        return element.getMethodName();
    }

    public Class<?> getDeclaringClass() {
        return Class.forName(null, getClassName());
    }

    public int getByteCodeIndex() {
        return -1;
    }

    public String getFileName() {
        return element.getFileName();
    }

    public int getLineNumber() {
        return element.getLineNumber();
    }

    public boolean isNativeMethod() {
        return false;
    }

    public StackTraceElement toStackTraceElement() {
        return element;
    }

    @Override
    public String toString() {
        return element.toString();
    }
}
