package JAVA.io;

import java.io.FileDescriptor;

/** The runtime closes the files that a program leaves open. */
final class FileCleanable {
    static {}

    static void register(FileDescriptor file) {}

    static void unregister(FileDescriptor file) {}
}
