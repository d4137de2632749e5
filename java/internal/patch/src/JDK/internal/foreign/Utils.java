package JDK.internal.foreign;

/** Its initializer makes method handles, which the Vector API does not need of it. */
final class Utils {
    static {}
}
