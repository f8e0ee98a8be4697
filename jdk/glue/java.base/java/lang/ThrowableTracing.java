package java.lang;

/** An image builder makes Throwable.jfrTracing a constant, so Throwable and Error are changed to read this one. */
final class ThrowableTracing {
    static boolean jfrTracing;

    private ThrowableTracing() {}
}
