package jfrnative.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Makes classes and jars that must not be among the usual programs. */
public final class Fixtures {
  private Fixtures() {}

  /**
   * Compiles a Runnable of this name into the folder. It commits itself as the event test.Fixture, with this text and
   * whether its class is signed.
   */
  public static Path eventClass(Path folder, String name, String text) throws IOException {
    String source =
        """
        %s
        @jdk.jfr.Name("test.Fixture")
        public class %s extends jdk.jfr.Event implements Runnable {
          String text = "%s";
          boolean signed = getClass().getSigners() != null;
          public void run() { commit(); }
        }
        """;
    int dot = name.lastIndexOf('.');
    String header = dot < 0 ? "" : "package " + name.substring(0, dot) + ";";
    Path file = Files.createDirectories(folder).resolve(name.substring(dot + 1) + ".java");
    Files.writeString(file, source.formatted(header, name.substring(dot + 1), text));
    run("javac", "--release", 11, "-d", folder, file);
    Files.delete(file);
    return folder;
  }

  /** Runs javac or jar in this process. */
  public static void run(String tool, Object... arguments) {
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words)).as(tool).isZero();
  }
}
