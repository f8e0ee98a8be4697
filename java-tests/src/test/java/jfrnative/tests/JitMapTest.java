package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jfrnative.harness.Child;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Spinner;

@Needs({Trait.JFRNATIVE, Trait.COMPILERS})
class JitMapTest {
  private static final String HOT_METHOD = "long jfrnative.programs.Spinner.spin(long)";
  private static final int JITDUMP_MAGIC = 0x4A695444;
  private static final int JITDUMP_CLOSE = 3;

  @VmTest
  void perfNamesTheHotMethodAndLine(Launch launch) throws Exception {
    Path samples = launch.file("perf.data");
    launch
        .recorder("-XX:FlightRecorderOptions:jit-map")
        .environment("JITDUMPDIR", samples.getParent().toString())
        .flags("-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*Spinner::spin");
    try (Child program = launch.start(Spinner.class)) {
      Path map = Path.of("/tmp/perf-" + program.pid() + ".map");
      try {
        String line = program.awaitLine("hot line ");
        Run perf =
            Child.tool("perf", "record", "-Nkmono", "-ecpu-clock:u", "-o", samples, "-p", program.pid(), "sleep", 0.5);
        program.send("");
        program.finish().assertClean();
        checkMap(Files.readAllLines(map));
        checkDump(Files.readAllBytes(launch.file("jit-" + program.pid() + ".dump")));

        assumeTrue(perf.exitCode() == 0, "perf may not sample here: " + perf.stderr());
        assertThat(hottest("symbol", samples)).contains(HOT_METHOD);
        Path injected = launch.file("injected.data");
        Child.tool("perf", "--buildid-dir", launch.file("build-ids"), "inject", "--jit", "-i", samples, "-o", injected)
            .assertExitCode(0);
        assertThat(hottest("srcline", injected)).containsPattern("Spinner.java:" + line + "\\b");
      } finally {
        Files.deleteIfExists(map);
      }
    }
  }

  private static String hottest(String key, Path samples) {
    Run report = Child.tool("perf", "report", "--stdio", "--quiet", "--sort", key, "-i", samples).assertExitCode(0);
    return report.stdout().lines().findFirst().orElse("").strip();
  }

  private static void checkMap(List<String> lines) {
    assertThat(lines)
        .allMatch(line -> line.matches("\\p{XDigit}+ \\p{XDigit}+ \\S.*"))
        .anyMatch(line -> line.endsWith(" " + HOT_METHOD))
        .as("the interpreter, which was generated before we asked")
        .anyMatch(line -> line.endsWith(" Interpreter"));
  }

  private static void checkDump(byte[] bytes) {
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    assertThat(file.getInt(0)).isEqualTo(JITDUMP_MAGIC);
    int record = file.getInt(8);
    while (file.getInt(record) != JITDUMP_CLOSE) {
      assertThat(file.getInt(record + 4)).isGreaterThan(16);
      record += file.getInt(record + 4);
    }
    assertThat(record + 16).isEqualTo(bytes.length);
    assertThat(bytes).asString().contains(HOT_METHOD + "\0", "jfrnative/programs/Spinner.java\0");
  }
}
