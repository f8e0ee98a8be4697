package jdk.jfr.internal;

/** JVM.registerNatives is rewritten to call this, since a VM with a recorder of its own would bind that one. */
final class NativeBinder {
    private NativeBinder() {}

    static native void registerNatives();
}
