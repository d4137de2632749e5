package JAVA.lang.ref;

import goblet.Host;

class ReferenceQueue {
    private Reference head;

    native boolean enqueue(Reference reference);

    private native Reference reallyPoll();

    private native Reference poll0();

    public Reference poll() {
        Reference.processCleared();
        if (head == null) return null;
        return Host.release() < 19 ? reallyPoll() : poll0();
    }
}
