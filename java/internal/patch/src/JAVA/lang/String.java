package JAVA.lang;

import java.io.ObjectStreamField;
import java.util.Comparator;

/** The runtime makes strings before any code has run, so this class has nothing to initialize. */
final class String {
    static final boolean COMPACT_STRINGS = true;

    static {}

    static final class Lazy_CASE_INSENSITIVE_ORDER {
        static final Comparator<?> CASE_INSENSITIVE_ORDER = (Comparator<?>) (Object) new CaseInsensitiveComparator();
    }

    static final class Lazy_serialPersistentFields {
        static final ObjectStreamField[] serialPersistentFields = {};
    }

    static class CaseInsensitiveComparator {}
}
