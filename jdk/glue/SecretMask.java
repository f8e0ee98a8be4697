package jdk.jfr.internal;

/** EventWriter.putString is rewritten to pass its text through here, so that a secret never reaches a buffer. */
public final class SecretMask {
    private SecretMask() {}

    public static String apply(Object writer, String eventName, String text) {
        switch (eventName) {
            case "jdk.ProcessStart":
                return mask(writer, true, text);
            case "jdk.InitialSecurityProperty":
            case "jdk.SecurityPropertyModification":
                return mask(writer, false, text);
            default:
                return text;
        }
    }

    private static native String mask(Object writer, boolean isCommand, String text);
}
