package jfrnative.probe;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The program that jfrnative doctor and jfrnative prepare run in the user's VM. Its arguments are a folder for its
 * answers, each a file, and then the steps to take. It names no event class, since a step may load the library.
 */
public final class Probe {
    /** A cause in words meant for the user. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String cause) {
            super(cause);
        }
    }

    private static Path folder;

    private Probe() {}

    public static void main(String[] arguments) throws Exception {
        Deque<String> words = new ArrayDeque<>(List.of(arguments));
        folder = Path.of(words.remove());
        try {
            while (!words.isEmpty()) {
                takeStep(words);
            }
            answer("done", "");
        } catch (Failure e) {
            answer("failure", e.getMessage());
        } catch (Exception | LinkageError | InternalError e) {
            answer("failure", e.toString());
        }
        System.exit(0); // the user's agents may have threads of their own
    }

    private static void takeStep(Deque<String> words) throws Exception {
        String step = words.remove();
        switch (step) {
            case "describe":
                describe();
                break;
            case "copy":
                copyClass(words.remove());
                break;
            case "check-class-path":
                ClassPath.check();
                break;
            case "load":
                System.load(words.remove());
                break;
            case "record":
                if (!isAttached()) {
                    throw new Failure("the VM ran, but did not load the library");
                }
                Features.checkEvents(folder);
                break;
            case "examine":
                answer("features", Features.examine(folder));
                answer("events", BuiltInEvents.lacking(folder));
                break;
            default:
                throw new Failure("the command and its probe are of different versions");
        }
    }

    private static void describe() throws IOException {
        answer("name", System.getProperty("java.vm.name"));
        answer("version", System.getProperty("java.runtime.version"));
        answer("home", System.getProperty("java.home"));
        if (isAttached()) {
            answer("attached", "");
        }
    }

    private static void copyClass(String name) throws IOException {
        try (InputStream bytes = Object.class.getModule().getResourceAsStream(name + ".class")) {
            if (bytes != null) {
                Files.createDirectories(folder.resolve(name).getParent());
                Files.copy(bytes, folder.resolve(name));
            }
        }
    }

    private static boolean isAttached() {
        try {
            servesJcmd();
            return true;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    private static void answer(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), String.valueOf(text));
    }

    static native boolean servesJcmd();

    /** Null if this VM has the source of a built-in type, named without "jdk.". A recording must have been made. */
    static native String whyLacking(String type);
}
