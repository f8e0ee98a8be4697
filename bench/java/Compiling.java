import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Has javac compile the module jdk.jfr again and again, on every CPU, and prints the milliseconds that this took.
 *
 * <p>Usage: {@code java Compiling SOURCES TIMES_FOR_EACH_CPU}.
 */
public final class Compiling {
    private Compiling() {}

    public static void main(String[] args) throws Exception {
        long begin = System.nanoTime();
        int cpus = Runtime.getRuntime().availableProcessors();
        ExecutorService threads = Executors.newFixedThreadPool(cpus);
        Callable<Boolean> compile = () -> compile(Path.of(args[0]));
        List<Future<Boolean>> results = threads.invokeAll(Collections.nCopies(cpus * Integer.parseInt(args[1]), compile));
        threads.shutdown();
        for (Future<Boolean> result : results) {
            if (!result.get()) throw new IllegalStateException("the sources do not compile");
        }
        System.out.println((System.nanoTime() - begin) / 1e6);
    }

    private static boolean compile(Path sources) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
                Stream<Path> tree = Files.walk(sources)) {
            List<Path> paths = tree.filter(path -> path.toString().matches(".*/jdk/jfr(/\\w+)+\\.java")).toList();
            List<String> options = List.of("--patch-module", "jdk.jfr=" + sources, "-proc:none", "-nowarn");
            return javac.getTask(null, new Discarding(files), diagnostic -> {}, options, null,
                    files.getJavaFileObjectsFromPaths(paths)).call();
        }
    }

    /** Keeps the disk out of the timing. */
    private static final class Discarding extends ForwardingJavaFileManager<StandardJavaFileManager> {
        Discarding(StandardJavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind,
                FileObject source) {
            return new ForwardingJavaFileObject<>((JavaFileObject) source) {
                @Override
                public OutputStream openOutputStream() {
                    return OutputStream.nullOutputStream();
                }
            };
        }
    }
}
