package JDK.internal.misc;

import goblet.Host;

final class Unsafe {
    public void unpark(Object thread) {
        if (thread != null) ((JAVA.lang.Thread) thread).permit = true;
    }

    public void park(boolean absolute, long time) {
        JAVA.lang.Thread thread = JAVA.lang.Thread.currentThread();
        if (!thread.permit && !Thread.currentThread().isInterrupted()) Host.park(absolute, time);
        thread.permit = false;
    }
}
