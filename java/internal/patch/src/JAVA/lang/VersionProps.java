package JAVA.lang;

import java.lang.String;
import java.util.Map;

class VersionProps {
    static native void init(Map<String, String> properties);
}
