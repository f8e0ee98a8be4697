package jfrnative;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The native library. */
public final class Library {
    private static final String NAME = "jfrnative";

    private static boolean loaded;
    private static File copy;

    private Library() {}

    /**
     * Does what {@code System.loadLibrary("jfrnative")} does. Where {@code java.library.path} has no such library, it
     * takes the one in this jar.
     *
     * @throws UnsatisfiedLinkError with the cause, if neither loads
     */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            System.loadLibrary(NAME);
        } catch (UnsatisfiedLinkError e) {
            if (!String.valueOf(e.getMessage()).startsWith("no " + NAME + " in ")) {
                throw e;
            }
            loadFromJar();
        }
        loaded = true;
    }

    private static void loadFromJar() {
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        String fileName = System.mapLibraryName(NAME);
        try (InputStream library = Library.class.getResourceAsStream(platform + "/" + fileName)) {
            if (library == null) {
                throw failure("the jar has no library for " + platform);
            }
            copy = newPrivateFolder().resolve(fileName).toFile();
            try {
                Files.copy(library, copy.toPath());
                loadCopy();
            } finally {
                removeCopy();
            }
        } catch (IOException e) {
            throw failure("cannot extract the library into java.io.tmpdir: " + e);
        }
    }

    /** The library calls this as soon as it runs, since it may end the VM before System.load returns. */
    private static void removeCopy() {
        if (copy != null) {
            copy.delete();
            copy.getParentFile().delete();
            copy = null;
        }
    }

    private static void loadCopy() {
        try {
            System.load(copy.getPath());
        } catch (UnsatisfiedLinkError e) {
            boolean isFromLibrary = String.valueOf(e.getMessage()).startsWith(NAME + ": ");
            throw isFromLibrary ? e : failure("cannot load the library from java.io.tmpdir: " + e.getMessage());
        }
    }

    /** Not Files.createTempDirectory, whose SecureRandom would load event classes of the JDK before we can see them. */
    private static Path newPrivateFolder() throws IOException {
        Path parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        while (true) {
            try {
                return Files.createDirectory(
                        parent.resolve(NAME + "-" + System.nanoTime()),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } catch (FileAlreadyExistsException taken) {
                continue;
            }
        }
    }

    private static UnsatisfiedLinkError failure(String cause) {
        return new UnsatisfiedLinkError(cause + "; name a folder that has libjfrnative.so in -Djava.library.path");
    }
}
