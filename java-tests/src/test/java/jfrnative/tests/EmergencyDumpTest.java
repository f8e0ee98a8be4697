package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Fatal;
import jfrnative.readers.Recorded;

/** RecoveryTest has the crash of a busy VM that records to disk and leaves no core. */
@Needs(Trait.JFRNATIVE)
class EmergencyDumpTest {
  private static final String START = "-XX:StartFlightRecording=settings=reasons.jfc,";
  private static final String SETTINGS =
      """
      <configuration version="2.0">
        <event name="jdk.DumpReason"><setting name="enabled">true</setting></event>
        <event name="jdk.Shutdown"><setting name="enabled">true</setting></event>
      </configuration>
      """;

  @VmTest
  void crashLeavesWhatWasInMemory(Launch launch) throws Exception {
    launch.write("reasons.jfc", SETTINGS).recorder(START + "disk=false");
    boolean hasDumpPath = launch.vm().version() >= 21;
    if (hasDumpPath) {
      launch.recorder("-XX:FlightRecorderOptions:dumppath=" + Files.createDirectory(launch.file("dümps here")));
    }
    Run run = launch.run(Fatal.class, Fatal.End.CRASH).assertExitCode(134);
    Path file = run.file((hasDumpPath ? "dümps here/" : "") + "hs_err_pid" + run.pid() + ".jfr");
    assertThat(run.stdout()).contains("JFR recording file will be written. Location: " + file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo("rw-------");
    Recorded recorded = run.recording(file);
    assertThat(recorded.marks()).containsExactly("main");
    assertThat(recorded.values("jdk.DumpReason", "reason")).containsExactly("Crash");
    assertThat(recorded.values("jdk.Shutdown", "reason")).containsExactly("VM Error");
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void fullHeapLeavesARecording(Launch launch) throws Exception {
    checkOutOfMemory(launch, 1);
  }

  @VmTest
  @Needs(Trait.COMPILERS)
  void exitOnOutOfMemoryErrorLeavesARecording(Launch launch) throws Exception {
    checkOutOfMemory(launch.flags("-XX:+ExitOnOutOfMemoryError"), 3);
  }

  private static void checkOutOfMemory(Launch launch, int exitCode) throws Exception {
    launch.write("reasons.jfc", SETTINGS).recorder(START + "filename=exit.jfr").flags("-Xmx24m", "-XX:+UseSerialGC");
    Run run = launch.run(Fatal.class, Fatal.End.FULL_HEAP).assertExitCode(exitCode);
    Path file = run.file("hs_oom_pid" + run.pid() + ".jfr");
    Recorded recorded = run.recording(file);
    assertThat(run.stderr()).contains("the Java heap ran out, and the recording is in " + file);
    assertThat(recorded.marks()).containsExactly("main");
    assertThat(recorded.values("jdk.DumpReason", "reason")).containsExactly("Out of Memory");
  }
}
