package JAVA.lang;

class ThreadGroup {
    ThreadGroup() {}

    ThreadGroup(ThreadGroup parent, java.lang.String name) {}
}
