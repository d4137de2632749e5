package JAVA.lang.ref;

class PhantomReference extends Reference {
    boolean refersTo0(Object other) {
        return referent == other;
    }

    private void clear0() {
        referent = null;
    }
}
