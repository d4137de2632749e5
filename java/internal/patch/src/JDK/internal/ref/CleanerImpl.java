package JDK.internal.ref;

import java.lang.ref.Cleaner;
import java.util.concurrent.ThreadFactory;

final class CleanerImpl {
    /** Reference.processCleared does the work of the thread that this would start. */
    public void start(Cleaner cleaner, ThreadFactory factory) {}
}
