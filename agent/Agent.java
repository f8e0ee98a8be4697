package jfrnative;

import java.lang.instrument.Instrumentation;

/** Loads the library before the program starts. The library takes these two fields, and does the rest. */
public final class Agent {
    private static Instrumentation instrumentation;
    private static String options;

    private Agent() {}

    public static void premain(String agentOptions, Instrumentation given) {
        if (instrumentation != null) {
            // The library is loaded once, so it would never see these.
            if (agentOptions != null && !agentOptions.equals(options)) {
                stop("the agent jar is given twice; put all its options after one -javaagent");
            }
            return;
        }
        instrumentation = given;
        options = agentOptions;
        try {
            Library.load();
        } catch (UnsatisfiedLinkError e) {
            stop(e.getMessage());
        }
    }

    /** An exception from premain would make the VM abort with a core dump. */
    private static void stop(String cause) {
        System.err.println("jfrnative: ".concat(cause));
        System.exit(1);
    }
}
