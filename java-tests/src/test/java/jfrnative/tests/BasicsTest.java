package jfrnative.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jfrnative.harness.Child;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Basics;
import jfrnative.programs.Mark;
import jfrnative.readers.Recorded;

@Core
class BasicsTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.recorder("-XX:StartFlightRecording:filename=basics.jfr").run(Basics.class);
  }

  @VmTest
  void customEventHasItsStack(Run run) {
    RecordedEvent order = run.recording("basics").only("test.Order");
    assertThat(methods(order)).containsExactly("placeOrder", "scenario", "main");
    RecordedFrame top = order.getStackTrace().getFrames().getFirst();
    assertThat(top.getLineNumber()).isEqualTo(order.getInt("line"));
    assertThat(top.getMethod().getType().getName()).isEqualTo(Basics.class.getName());
    assertThat(top.getMethod().getDescriptor()).isEqualTo("()V");
    assertThat(order.getClass("type").getName()).isEqualTo(Basics.class.getName());
  }

  @VmTest
  void eventNamesItsThread(Run run) {
    assertThat(run.recording("basics").mark("from a thread").getThread().getJavaName()).isEqualTo("short-lived");
  }

  @VmTest
  void constantsSurviveRotation(Run run) {
    Recorded recorded = run.recording("basics");
    assertThat(recorded.chunks().size()).isGreaterThanOrEqualTo(3);
    assertThat(recorded.events(Mark.NAME))
        .filteredOn(event -> Basics.POOLED.equals(event.getString("text")))
        .hasSize(6)
        .allSatisfy(event -> assertThat(methods(event)).startsWith("mark", "aroundRotation"));
  }

  @VmTest
  void periodicHookRuns(Run run) {
    assertThat(run.recording("basics").events("test.Heartbeat")).hasSizeGreaterThanOrEqualTo(3);
  }

  /** JDK 11, which has no streaming, has no such event either. */
  @VmTest
  @Needs({Trait.JFRNATIVE, Trait.STREAMING})
  void secretInAJavaSideEventIsMasked(Run run) {
    Recorded recorded = run.recording("basics");
    assertThat(recorded.values("jdk.ProcessStart", "command")).containsExactly("true --token=[REDACTED]");
    assertThat(new String(recorded.bytes(), ISO_8859_1).contains(Basics.SECRET)).as("it is in the file").isFalse();
  }

  @VmTest
  void jfrToolPrintsTheEvents(Run run) {
    Path file = run.recording("basics").file();
    assertThat(Child.tool(run.vm().tool("jfr"), "print", file).assertExitCode(0).stdout())
        .contains("test.Order {", "Basics.placeOrder()", "jdk.JVMInformation {");
  }
}
