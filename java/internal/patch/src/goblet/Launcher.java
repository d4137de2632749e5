package goblet;

import JAVA.lang.Shutdown;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What the java command does around a program's own code. */
public final class Launcher {
    /** Returns an exception's message and its stack trace. */
    static String[] describe(Throwable exception) {
        StringWriter trace = new StringWriter();
        exception.printStackTrace(new PrintWriter(trace));
        return new String[] {exception.getMessage(), trace.toString()};
    }

    static void uncaught(Throwable exception) {
        Thread main = Thread.currentThread();
        try {
            main.getUncaughtExceptionHandler().uncaughtException(main, exception);
        } catch (Throwable second) {
            System.err.println("\nException: " + second.getClass().getName()
                    + " thrown from the UncaughtExceptionHandler in thread \"" + main.getName() + "\"");
        }
    }

    static void shutDown() {
        Shutdown.shutdown();
    }

    static String format(float x) {
        return Float.toString(x);
    }

    static String format(double x) {
        return Double.toString(x);
    }

    static String format(Object value) {
        if (!value.getClass().isArray()) return value.toString();
        String nested = Arrays.deepToString(new Object[] {value});
        return nested.substring(1, nested.length() - 1);
    }
}
