package jfrnative.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import jfrnative.readers.Recorded;

/** A process that has ended, and what it left in its working folder. */
public final class Run {
  private static final int SHOWN_CHARACTERS = 2000;

  private final Vm vm;
  private final Path directory;
  private final long pid;
  private final int exitCode;
  private final String stdout;
  private final String stderr;
  private final Map<Path, Recorded> recordings = new HashMap<>();

  Run(Vm vm, Path directory, long pid, int exitCode, String stdout, String stderr) {
    this.vm = vm;
    this.directory = directory;
    this.pid = pid;
    this.exitCode = exitCode;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  public Vm vm() {
    return vm;
  }

  public long pid() {
    return pid;
  }

  public int exitCode() {
    return exitCode;
  }

  public String stdout() {
    return stdout;
  }

  public String stderr() {
    return stderr;
  }

  /** Our errors and warnings. */
  public List<String> problems() {
    return stderr.lines().filter(line -> line.startsWith(Product.PREFIX)).toList();
  }

  public Path file(String relative) {
    return directory.resolve(relative);
  }

  public List<Path> files(String glob) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
      return StreamSupport.stream(files.spliterator(), false).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads NAME.jfr. */
  public Recorded recording(String name) {
    return recording(file(name + ".jfr"));
  }

  /** Reads a file, having checked it with every reader, and that the recorder under test wrote it. */
  public Recorded recording(Path file) {
    assertThat(file).as("%s", this).exists();
    return recordings.computeIfAbsent(file, key -> Recorded.read(file, vm.has(Trait.JFRNATIVE)));
  }

  public Run assertExitCode(int expected) {
    assertThat(exitCode).as("exit code of %s", this).isEqualTo(expected);
    return this;
  }

  /** Neither we, jdk.jfr nor the VM complained. */
  public Run assertNoWarnings() {
    assertThat(problems()).as("%s", this).isEmpty();
    assertThat(stdout + stderr).as("%s", directory).doesNotContainPattern("\\[(warn|warning|error) *]|VM warning");
    return this;
  }

  public Run assertClean() {
    return assertExitCode(0).assertNoWarnings();
  }

  @Override
  public String toString() {
    return "%s, which ended with %d%n--- stdout%n%s--- stderr%n%s"
        .formatted(directory.resolve("command.sh"), exitCode, shorten(stdout), shorten(stderr));
  }

  private static String shorten(String text) {
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "...\n" : text;
  }
}
