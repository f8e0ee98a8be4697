package jfrnative.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jfrnative.programs.Scenarios;

/** A running process. Its command line and output are kept in its folder as command.sh, stdout and stderr. */
public final class Child implements AutoCloseable {
  private static final long TIME_LIMIT_SECONDS = Long.getLong("timeLimit", 240);
  private static final List<String> INHERITED_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JFRNATIVE_OPTIONS");

  private final Vm vm;
  private final Path directory;
  private final Process process;

  Child(Vm vm, List<String> command, Map<String, String> environment, Path directory) {
    this.vm = vm;
    this.directory = directory;
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(directory.resolve("stdout").toFile())
            .redirectError(directory.resolve("stderr").toFile());
    builder.environment().keySet().removeAll(INHERITED_OPTIONS);
    builder.environment().putAll(environment);
    String preload = System.getProperty("preload");
    if (preload != null && (vm != null || String.join(" ", command).contains(Product.BUILD.toString()))) {
      builder.environment().merge("LD_PRELOAD", preload, (own, first) -> first + ":" + own);
    }
    try {
      Files.writeString(
          directory.resolve("command.sh"),
          environment.entrySet().stream().map(e -> e.getKey() + "=" + quote(e.getValue()) + " ").collect(joining())
              + command.stream().map(Child::quote).collect(joining(" ", "", "\n")));
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a program that is not a VM under test. */
  public static Run tool(Object... command) {
    List<String> words = List.of(command).stream().map(String::valueOf).toList();
    try {
      Path parent = Files.createDirectories(Path.of("target/runs/tools").toAbsolutePath());
      Path directory = Files.createTempDirectory(parent, Path.of(words.getFirst()).getFileName() + "-");
      try (Child child = new Child(null, words, Map.of(), directory)) {
        return child.finish();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  /** Waits until the process prints a line with this prefix, and returns the rest of that line. */
  public String awaitLine(String prefix) throws Exception {
    Scenarios.await("the program prints " + prefix, () -> printed(prefix) != null || !process.isAlive());
    String rest = printed(prefix);
    return rest != null ? rest : fail("It ended without printing '" + prefix + "': " + finish());
  }

  /** Writes a line to the standard input of the process. */
  public void send(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Sends SIGTERM. */
  public void terminate() {
    process.toHandle().destroy();
  }

  /** Waits for the end. A process that outlasts the time limit is killed, which shows in its exit code. */
  public Run finish() {
    try {
      boolean timedOut = !process.waitFor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS);
      if (timedOut && vm != null) {
        tool("sh", "-c", "kill -QUIT " + pid() + "; sleep 2"); // leaves a thread dump in stdout
      }
      close();
      String note = timedOut ? "\n(killed after " + TIME_LIMIT_SECONDS + " s)" : "";
      return new Run(vm, directory, pid(), process.exitValue(), read("stdout"), read("stderr") + note);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    kill();
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  private String printed(String prefix) {
    String output = read("stdout");
    return output
        .substring(0, output.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()))
        .findFirst()
        .orElse(null);
  }

  private String read(String stream) {
    try {
      return new String(Files.readAllBytes(directory.resolve(stream)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
