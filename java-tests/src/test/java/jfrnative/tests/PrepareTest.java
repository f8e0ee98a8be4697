package jfrnative.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.harness.Fixtures.eventClass;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jfrnative.harness.Child;
import jfrnative.harness.Fixtures;
import jfrnative.harness.Jdks;
import jfrnative.harness.Launch;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.programs.Packaged;
import jfrnative.programs.Scenarios;
import jfrnative.readers.Recorded;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command itself. What a prepared VM can do is tested by the core tests, on prepared17. */
class PrepareTest {
  private static final String START = "-XX:StartFlightRecording:settings=none,filename=";
  private static final String JNI_HOST = "-XX:FlightRecorderOptions:host=jni";

  @TempDir static Path shared;
  private static Path input;
  private static Map<Path, String> inputBefore;
  private static String classPath;
  private static Path prepared;
  private static Run preparation;

  @TempDir Path own;

  @BeforeAll
  static void prepareForEveryKindOfProgram() throws IOException {
    input = shared.resolve("input");
    eventClass(input.resolve("folder"), "InFolder", "folder");
    jar(input.resolve("releases.jar"), eventClass(shared.resolve("base"), "Versioned", "base"), "--release", 17, "-C",
        eventClass(shared.resolve("17"), "Versioned", "release 17"), ".");
    Path inner = Files.createDirectories(shared.resolve("outer")).resolve("inner.jar");
    jar(inner, eventClass(shared.resolve("nested"), "Nested", "nested"));
    jar(input.resolve("outer.jar"), inner.getParent());
    jar(input.resolve("signed.jar"), eventClass(shared.resolve("signed"), "signed.Signed", "signed"));
    Path keys = shared.resolve("keys");
    Child.tool(tool(17, "keytool"), "-genkeypair", "-keyalg", "EC", "-keystore", keys, "-storepass", "changeit",
        "-dname", "CN=test").assertExitCode(0);
    Child.tool(tool(17, "jarsigner"), "-keystore", keys, "-storepass", "changeit", input.resolve("signed.jar"), "mykey")
        .assertExitCode(0);

    inputBefore = contents(input);
    classPath = "%2$s:%1$s/folder:%1$s/releases.jar:%1$s/outer.jar:%1$s/signed.jar".formatted(input, Launch.PROGRAMS);
    prepared = shared.resolve("größe's 1");
    preparation = prepare(prepared, "-cp", classPath, START + shared.resolve("a.jfr"), JNI_HOST, "Main").assertClean();
  }

  @Test
  void everyKindRecordsWithThePrintedFlags() throws IOException {
    assertThat(shared.resolve("a.jfr")).as("the trial starts no recording of the user's").doesNotExist();
    String script = "exec \"$0\" -zero " + preparation.stdout().strip() + " \"$@\"";
    Child.tool("sh", "-c", script, Jdks.home(17, "zero").resolve("bin/java"), ownTmp(), "-cp", classPath,
        Packaged.class.getName(), "InFolder", "Versioned", "inner.jar!Nested", "signed.Signed").assertClean();
    Recorded recorded = Recorded.read(shared.resolve("a.jfr"), true);
    assertThat(recorded.values("test.Fixture", "text")).containsExactly("folder", "release 17", "nested", "signed");
    assertThat(recorded.values("test.Fixture", "signed")).containsExactly(false, false, false, true);
    assertThat(recorded.events("test.Fixture")).allSatisfy(e -> assertThat(methods(e)).containsExactly("run", "main"));
    assertThat(contents(input)).isEqualTo(inputBefore);
  }

  @Test
  void stockJdkKeepsItsEvents() {
    Path ours = own.resolve("ours.jfr");
    runPatched(17, "-Djfrnative.options=" + START + ours).assertClean();
    assertThat(Recorded.read(ours, true).values("test.Fixture", "text")).containsExactly("folder");

    Path builtIn = own.resolve("built-in.jfr");
    assertThat(runPatched(17, START + builtIn).assertExitCode(0).problems()).singleElement().asString()
        .contains("jdk.jfr was in use before");
    assertThat(Recorded.read(builtIn, false).values("test.Fixture", "text")).containsExactly("folder");
  }

  @Test
  void anotherJdkDoesNotStart() {
    Run run = runPatched(25, "-Djfrnative.options=" + START + own.resolve("a.jfr"));
    assertThat(run.exitCode()).as("%s", run).isNotZero();
  }

  @Test
  void damagedProgramIsRefusedByName() throws IOException {
    byte[] whole = Files.readAllBytes(input.resolve("releases.jar"));
    assertRefused("cut.jar", "-jar", Files.write(own.resolve("cut.jar"), Arrays.copyOf(whole, whole.length / 2)));
    assertRefused("absent.jar", "-cp", own.resolve("absent.jar"));

    Path folder = Files.createDirectories(own.resolve("classes"));
    Files.writeString(folder.resolve("Text.class"), "not a class");
    assertRefused("classes/Text.class", "-cp", folder);

    Path inner = Files.createDirectories(own.resolve("outer")).resolve("inner.jar");
    jar(inner, folder);
    jar(own.resolve("outer.jar"), inner.getParent());
    assertRefused("outer.jar!/inner.jar!/Text.class", "--class-path=" + own.resolve("outer.jar"));

    Path flipped = own.resolve("flipped.jar");
    Fixtures.run("jar", "-c", "--no-compress", "-f", flipped, "-C", input.resolve("folder"), ".");
    Files.writeString(flipped, Files.readString(flipped, ISO_8859_1).replace("folder", "fodder"), ISO_8859_1);
    assertRefused("flipped.jar!/InFolder.class", "-cp", flipped);

    Path tampered = Files.copy(input.resolve("signed.jar"), own.resolve("tampered.jar"));
    Path replacement = eventClass(own.resolve("new"), "signed.Signed", "other");
    Fixtures.run("jar", "--update", "--file", tampered, "-C", replacement, ".");
    assertRefused("tampered.jar!/signed/Signed.class", "-cp", tampered);
  }

  @Test
  void vmThatCannotRecordIsRefused() throws IOException {
    assertRefused("NoSuchFlag", "-XX:+NoSuchFlag");
    assertRefused("jdk.jfr", "--limit-modules", "java.base");
  }

  @Test
  void onlyItsOwnOutputIsReplaced() throws IOException {
    Path folder = own.resolve("out");
    Child.tool("cp", "-r", prepared, folder).assertExitCode(0);
    Path extra = Files.writeString(folder.resolve("java/lang/Mine.class"), "mine");
    assertThat(prepare(folder).assertExitCode(1).stderr()).contains(folder + " has files");
    assertThat(extra).hasContent("mine");

    Files.delete(extra);
    Files.writeString(folder.resolve("java/lang/ClassLoader.class"), "stale");
    assertThat(prepare(folder + "/").assertClean().stdout()).isEqualTo("--patch-module=java.base=" + folder + "\n");
    assertThat(contents(folder)).isEqualTo(contents(prepared));
    assertThat(own.toFile().list()).containsExactly("out");
  }

  @Test
  void interruptLeavesNothing() throws Exception {
    Path started = own.resolve("started");
    Path parent = Files.createDirectories(own.resolve("parent"));
    Process process =
        new ProcessBuilder(Product.COMMAND.toString(), "prepare", parent + "/out", "--", hangingVm(started)).start();
    Scenarios.await("the VM starts", () -> Files.exists(started));
    List<ProcessHandle> vms = process.descendants().toList();
    process.destroy();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(parent).isEmptyDirectory();
    assertThat(vms).isNotEmpty().noneMatch(ProcessHandle::isAlive);
  }

  private String hangingVm(Path started) throws IOException {
    Path script = Files.writeString(own.resolve("java"), "#!/bin/sh\n: >'%s'\nexec sleep 200\n".formatted(started));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script.toString();
  }

  private void assertRefused(String cause, Object... arguments) throws IOException {
    Path parent = Files.createDirectories(own.resolve("parent"));
    Run run = prepare(parent.resolve("out"), arguments).assertExitCode(1);
    assertThat(run.problems()).as("%s", run).singleElement().asString().contains(cause);
    assertThat(run.stdout()).isEmpty();
    assertThat(parent).isEmptyDirectory();
  }

  private static Run prepare(Object folder, Object... arguments) {
    Stream<Object> start = Stream.of(Product.COMMAND, "prepare", folder, "--", tool(17, "java"));
    return Child.tool(Stream.concat(start, Stream.of(arguments)).toArray());
  }

  private Run runPatched(int jdk, String option) {
    return Child.tool(tool(jdk, "java"), "--patch-module=java.base=" + prepared, option, ownTmp(), "-cp", classPath,
        Packaged.class.getName(), "InFolder");
  }

  /** The shared one may have what other processes left, of which the library would speak. */
  private String ownTmp() {
    return "-Djava.io.tmpdir=" + own;
  }

  private static Path tool(int jdk, String name) {
    return Jdks.home(jdk, "server").resolve("bin").resolve(name);
  }

  private static void jar(Path file, Path folder, Object... more) {
    Fixtures.run("jar", Stream.concat(Stream.of("-c", "-f", file, "-C", folder, "."), Stream.of(more)).toArray());
  }

  private static Map<Path, String> contents(Path folder) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(folder.relativize(file), Files.readString(file, ISO_8859_1));
      }
    }
    return contents;
  }
}
