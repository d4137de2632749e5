package JAVA.lang.ref;

/** A referent stays alive until the program clears it, so no thread has references to process. */
abstract class Reference {
    Object referent;

    static {}

    boolean refersTo0(Object other) {
        return referent == other;
    }

    private void clear0() {
        referent = null;
    }
}
