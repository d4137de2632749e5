package JDK.internal.misc;

import JAVA.nio.channels.FileChannel.MapMode;

/** The JDK's reaches the constructor through a method handle. */
class ExtendedMapMode {
    static MapMode READ_ONLY_SYNC = new MapMode("READ_ONLY_SYNC"), READ_WRITE_SYNC = new MapMode("READ_WRITE_SYNC");
}
