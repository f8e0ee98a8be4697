package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jfrnative.harness.Child;
import jfrnative.harness.Jdks;
import jfrnative.harness.Launch;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.programs.Ending;
import jfrnative.readers.Recorded;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path folder;

  @Test
  void saysWhatWorksAndItsCommandRecords() throws IOException {
    Path recording = folder.resolve("my app.jfr");
    Path arguments = Files.writeString(folder.resolve("arguments"), "-cp '%s'\r\n".formatted(Launch.PROGRAMS));
    Run run =
        doctor(zero(), "-zero", "-XX:StartFlightRecording:settings=none,filename=" + recording, "@" + arguments,
                Ending.class.getName(), Ending.Way.RETURN)
            .assertClean();
    assertThat(run.stdout())
        .startsWith("OpenJDK 64-Bit Zero VM 17")
        .contains("works  jfrnative run", "works  The agent jar")
        .contains("works  jfrnative prepare", "works  System.loadLibrary")
        .contains("works  Stacks with line numbers", "works  Streaming", "works  jcmd")
        .containsPattern("that compiles.*:\n.* CompilerStatistics")
        .doesNotContain("fails", "ready", " CPULoad", " ExecutionSample", " JavaMonitorEnter", " GarbageCollection")
        .doesNotContain("retransform", "bound anew");
    assertThat(recording).doesNotExist();

    String advice = run.stdout().split("The command to use\n")[1];
    Child.tool("sh", "-c", "PATH=$0:$PATH;" + advice, Product.COMMAND.getParent()).assertExitCode(0);
    assertThat(Recorded.read(recording, true).marks()).containsExactly("main");
  }

  @Test
  void saysWhatFailsAndWhy() {
    Run run =
        doctor(zero(), "-zero", "--limit-modules=jdk.jfr", "-XX:+DisableAttachMechanism", "-XX:-UsePerfData",
                "-XX:FlightRecorderOptions:host=jni")
            .assertClean();
    assertThat(run.stdout())
        .contains("works  jfrnative prepare", "fails  jcmd: attaching is turned off", "fails  jps and jstat: ")
        .containsPattern("module java.management:\n.* JavaThreadStatistics")
        .containsPattern("JVMTI.*host=jni:\n.*ExecutionSample");
  }

  @Test
  void failsIfNothingWorks() {
    Run run = doctor(zero(), "--limit-modules=java.base").assertExitCode(1);
    assertThat(run.stdout())
        .contains("fails  jfrnative run, -agentpath: ", "no jdk.jfr module")
        .doesNotContain("works");
    assertThat(doctor("no-such-java").assertExitCode(1).stderr()).contains("cannot run no-such-java");
    assertThat(doctor("true").assertExitCode(1).stderr()).contains("true ended with exit code 0: it printed nothing");
    assertThat(doctor(zero(), "-XX:+Misspelt").assertExitCode(1).stderr())
        .contains("Unrecognized VM option 'Misspelt'");
  }

  private static Path zero() {
    return Jdks.home(17, "zero").resolve("bin/java");
  }

  private static Run doctor(Object... command) {
    return Child.tool(Stream.concat(Stream.of(Product.COMMAND, "doctor", "--"), Stream.of(command)).toArray());
  }
}
