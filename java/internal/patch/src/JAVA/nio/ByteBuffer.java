package JAVA.nio;

public abstract class ByteBuffer {
    /** The place of the first byte, for Unsafe. */
    public byte[] hb;
    public long address;
}
