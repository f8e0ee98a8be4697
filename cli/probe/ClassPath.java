package jfrnative.probe;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import jfrnative.probe.Probe.Failure;

/** Finds damage in the program, which java would pass over in silence or meet late. */
final class ClassPath {
    private static final int CLASS_MAGIC = 0xCAFEBABE;
    private static final int MOST_NESTING = 8;

    private ClassPath() {}

    static void check() throws Failure {
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator);
        for (int i = 1; i < entries.length; i++) { // the first is the probe
            Path entry = Path.of(entries[i]);
            try {
                if (Files.isDirectory(entry)) {
                    checkFolder(entry);
                } else if (Files.exists(entry) || entries[i].endsWith(".jar")) { // build tools list unmade folders
                    checkJar(entry);
                }
            } catch (IOException | UncheckedIOException e) {
                throw unreadable(entries[i], e);
            }
        }
    }

    private static void checkFolder(Path folder) throws IOException, Failure {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                if (file.toString().endsWith(".class") && Files.isRegularFile(file)) {
                    try (InputStream bytes = Files.newInputStream(file)) {
                        checkContents(file.toString(), bytes, 0);
                    }
                }
            }
        }
    }

    /** JarFile checks the signatures of what is read to its end. */
    private static void checkJar(Path path) throws IOException, Failure {
        try (JarFile jar = new JarFile(path.toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = path + "!/" + entry.getName();
                try (CheckedInputStream bytes = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
                    checkContents(name, bytes, 0);
                    bytes.transferTo(OutputStream.nullOutputStream());
                    if (bytes.getChecksum().getValue() != entry.getCrc()) {
                        throw new Failure(name + " is damaged: its checksum is wrong");
                    }
                } catch (IOException | SecurityException e) {
                    throw unreadable(name, e);
                }
            }
        }
    }

    private static void checkContents(String name, InputStream bytes, int nesting) throws Failure {
        try {
            if (name.endsWith(".class") && new DataInputStream(bytes).readInt() != CLASS_MAGIC) {
                throw new Failure(name + " is not a class file");
            }
            if (name.endsWith(".jar") && nesting < MOST_NESTING) {
                ZipInputStream nested = new ZipInputStream(bytes); // not closed, which would close the outer jar
                for (ZipEntry entry; (entry = nested.getNextEntry()) != null; ) {
                    checkContents(name + "!/" + entry.getName(), nested, nesting + 1);
                }
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static Failure unreadable(String name, Exception cause) {
        return new Failure("cannot read " + name + ": " + cause);
    }
}
