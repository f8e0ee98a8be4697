package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Reader;
import java.nio.file.Files;
import java.util.Properties;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.libraries.Libraries;
import jfrnative.readers.Recorded;

/** Published users of jdk.jfr, unchanged, on a VM where they would otherwise record nothing. */
@Needs({Trait.NO_RECORDER, Trait.VM_CALLBACKS})
class LibrariesTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.flags("-cp", System.getProperty("java.class.path")).run(Libraries.class);
  }

  @VmTest
  void junit(Run run) {
    Recorded recorded = run.recording("junit");
    assertThat(recorded.only("org.junit.TestExecution", "displayName", "passes()").getString("result"))
        .isEqualTo("SUCCESSFUL");
    RecordedEvent failed = recorded.only("org.junit.TestExecution", "displayName", "fails()");
    assertThat(failed.getString("result")).isEqualTo("FAILED");
    assertThat(failed.getClass("exceptionClass").getName()).isEqualTo(IllegalStateException.class.getName());
    assertThat(failed.getString("exceptionMessage")).isEqualTo("as planned");
    assertThat(recorded.only("org.junit.TestPlanExecution").getDuration()).isGreaterThan(failed.getDuration());
    assertThat(recorded.values("org.junit.EngineDiscovery", "uniqueId")).containsExactly("[engine:junit-jupiter]");
  }

  @VmTest
  void netty(Run run) {
    Recorded recorded = run.recording("netty");
    RecordedEvent allocated = recorded.only("io.netty.AllocateBuffer", "size", Libraries.BUFFER_SIZE);
    assertThat(allocated.getBoolean("direct")).isTrue();
    assertThat(methods(allocated)).contains("directBuffer", "netty");
    assertThat(methods(recorded.only("io.netty.FreeBuffer", "size", Libraries.BUFFER_SIZE))).contains("release");
    assertThat(recorded.only("io.netty.AllocateChunk").getInt("capacity")).isGreaterThan(Libraries.BUFFER_SIZE);
  }

  @VmTest
  void openTelemetry(Run run) throws Exception {
    Properties metrics = new Properties();
    try (Reader in = Files.newBufferedReader(run.file(Libraries.METRICS_FILE))) {
      metrics.load(in);
    }
    assertThat(value(metrics, "jvm.class.loaded")).isBetween(1000.0, 20_000.0);
    assertThat(value(metrics, "jvm.thread.count")).isBetween(4.0, 100.0);
    assertThat(value(metrics, "jvm.cpu.recent_utilization")).isLessThanOrEqualTo(1);
    assertThat(value(metrics, "jvm.cpu.longlock")).as("seconds in Object.wait").isGreaterThan(0.1);
    assertThat(value(metrics, "jvm.memory.allocation")).isGreaterThan(1000);
  }

  private static double value(Properties metrics, String name) {
    return Double.parseDouble(metrics.getProperty(name));
  }
}
