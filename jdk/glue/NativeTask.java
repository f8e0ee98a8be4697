package jfrnative;

/** The body of a thread that runs native code. Some VMs cannot attach a thread that they did not start. */
final class NativeTask implements Runnable {
    private final long function;

    private NativeTask(long function) {
        this.function = function;
    }

    @Override
    public void run() {
        call(function);
    }

    private static native void call(long function);
}
