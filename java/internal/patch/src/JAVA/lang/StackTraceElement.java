package JAVA.lang;

class StackTraceElement {
    /** It decides whether to show the loader and the module's version, which are never set. */
    private void computeFormat() {}
}
