package jfrnative;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;

/** Loads the library before the program starts. The library takes these two fields, and does the rest. */
public final class Agent {
    private static Instrumentation instrumentation;
    private static String options;

    private Agent() {}

    public static void premain(String agentOptions, Instrumentation given) throws URISyntaxException {
        instrumentation = given;
        options = agentOptions;
        try {
            System.loadLibrary("jfrnative");
        } catch (UnsatisfiedLinkError notOnPath) {
            File jar = new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
            try {
                System.load(new File(jar.getParent(), System.mapLibraryName("jfrnative")).getPath());
            } catch (UnsatisfiedLinkError notBesideJar) {
                // An exception from here would make the VM abort with a core dump.
                System.err.printf("jfrnative: %s; %s%n", notOnPath.getMessage(), notBesideJar.getMessage());
                System.exit(1);
            }
        }
    }
}
