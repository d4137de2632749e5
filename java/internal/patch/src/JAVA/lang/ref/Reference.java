package JAVA.lang.ref;

import goblet.Host;
import java.lang.ref.Cleaner;

public abstract class Reference {
    Object referent;
    private ReferenceQueue queue;

    static {}

    /** Does the work of a JVM's reference handler and cleaner threads, after System.gc and when a queue is polled. */
    public static void processCleared() {
        for (Object cleared; (cleared = Host.takeCleared()) != null; ) {
            try {
                if (cleared instanceof JDK.internal.ref.Cleaner buffer) buffer.clean();
                else if (cleared instanceof Cleaner.Cleanable cleanable) cleanable.clean();
                else ((Reference) cleared).queue.enqueue((Reference) cleared);
            } catch (RuntimeException ignored) {
                // As Cleaner specifies.
            }
        }
    }

    boolean refersTo0(Object other) {
        return referent == other;
    }

    private void clear0() {
        referent = null;
    }
}
