package jdk.jfr.internal;

/** The methods of jdk.jfr.Event are rewritten to call this. They run only for a subclass that was not rewritten. */
public final class MissedEvents extends ClassValue<Boolean> {
    private static final MissedEvents REPORTED = new MissedEvents();

    private MissedEvents() {}

    public static void onUse(Object event) {
        REPORTED.get(event.getClass());
    }

    @Override
    protected Boolean computeValue(Class<?> type) {
        report(type);
        return true;
    }

    /** JDKEvents is rewritten to call this, since one class that was missed would keep jdk.jfr from starting. */
    public static native void registerEvent(Class<?> type);

    /** The same, where Throwable cannot be retransformed to count: the format's missing value. */
    public static long numThrowables() {
        return Long.MIN_VALUE;
    }

    private static native void report(Class<?> type);
}
