package JAVA.nio.channels;

public abstract class FileChannel {
    public static class MapMode {
        public MapMode(String name) {}
    }
}
