package JAVA.lang;

import goblet.Host;

class ProcessBuilder {
    public Process start() {
        throw Host.unsupported("subprocesses");
    }
}
