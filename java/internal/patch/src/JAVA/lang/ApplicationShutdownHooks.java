package JAVA.lang;

import java.lang.Thread;
import java.util.IdentityHashMap;

class ApplicationShutdownHooks {
    private static IdentityHashMap<Thread, Thread> hooks;

    /** Hooks are threads, which run here one after another. */
    static void runHooks() {
        IdentityHashMap<Thread, Thread> threads = hooks;
        hooks = null;
        for (Thread hook : threads.keySet()) {
            try {
                hook.run();
            } catch (Throwable exception) {
                hook.getUncaughtExceptionHandler().uncaughtException(hook, exception);
            }
        }
    }
}
