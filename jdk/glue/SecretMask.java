package jdk.jfr.internal;

/** EventWriter.putString is rewritten to pass its text through here, so that a secret never reaches a buffer. */
public final class SecretMask {
    private SecretMask() {}

    public static String apply(String eventName, String text) {
        switch (eventName) {
            case "jdk.ProcessStart":
                return mask(true, text);
            case "jdk.InitialSecurityProperty":
            case "jdk.SecurityPropertyModification":
                return mask(false, text);
            default:
                return text;
        }
    }

    /** The event in hand is abandoned. */
    public static native void forget();

    private static native String mask(boolean isCommand, String text);
}
