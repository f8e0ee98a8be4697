package jfrnative.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.JdkEvents;
import jfrnative.readers.Recorded;

class JdkEventsTest extends ProgramTest {
  private static final String SECRET = "hunter2";

  @Override
  protected Run run(Launch launch) {
    return launch
        .flags("-Dplain=visible", "-Ddb.PassWord=" + SECRET, "-Dmy_api_key=" + SECRET)
        .flags("-Durl=postgres://admin:" + SECRET + "@db.invalid/orders")
        .run(JdkEvents.class, "--verbose", "--token=" + SECRET);
  }

  @VmTest
  void files(Run run) {
    Recorded recorded = run.recording("files");
    assertThat(caused(recorded, "jdk.FileWrite", "path", "data.bin", "files").getLong("bytesWritten")).isEqualTo(123);
    assertThat(caused(recorded, "jdk.FileRead", "path", "data.bin", "files").getLong("bytesRead")).isEqualTo(100);
    assertThat(caused(recorded, "jdk.FileForce", "path", "data.bin", "files").getBoolean("metaData")).isTrue();
  }

  @VmTest
  void sockets(Run run) {
    Recorded recorded = run.recording("sockets");
    int port = Integer.parseInt(recorded.marks().getFirst());
    assertThat(caused(recorded, "jdk.SocketWrite", "port", port, "sockets").getLong("bytesWritten")).isEqualTo(7);
    assertThat(recorded.only("jdk.SocketRead").getLong("bytesRead")).isEqualTo(7);
  }

  @VmTest
  void exceptions(Run run) {
    Recorded recorded = run.recording("exceptions");
    RecordedEvent exception = caused(recorded, "jdk.JavaExceptionThrow", "message", "a test exception", "exceptions");
    assertThat(exception.getClass("thrownClass").getName()).isEqualTo("java.lang.IllegalStateException");
    RecordedEvent error = caused(recorded, "jdk.JavaErrorThrow", "message", "a test error", "exceptions");
    assertThat(error.getClass("thrownClass").getName()).isEqualTo("java.lang.LinkageError");
  }

  @VmTest
  void security(Run run) {
    RecordedEvent event =
        caused(run.recording("security"), "jdk.SecurityPropertyModification", "key", "test.key", "security");
    assertThat(event.getString("value")).isEqualTo("test value");
  }

  @VmTest
  void process(Run run) {
    Recorded recorded = run.recording("process");
    RecordedEvent jvm = recorded.only("jdk.JVMInformation");
    assertThat(jvm.getString("jvmName")).isEqualTo(recorded.marks().getFirst());
    assertThat(jvm.getString("jvmVersion")).contains("JRE (" + run.vm().version());
    assertThat(jvm.getString("jvmArguments")).contains("-Dplain=visible");
    assertThat(jvm.getString("javaArguments")).startsWith(run.vm().command(JdkEvents.class) + " --verbose");
    assertThat(jvm.getLong("pid")).isEqualTo(run.pid());
    assertThat(jvm.getInstant("jvmStartTime")).isBetween(jvm.getStartTime().minusSeconds(600), jvm.getStartTime());
  }

  @VmTest
  @Needs(Trait.JFRNATIVE)
  void secretsAreMasked(Run run) {
    Recorded recorded = run.recording("process");
    RecordedEvent jvm = recorded.only("jdk.JVMInformation");
    assertThat(jvm.getString("jvmArguments"))
        .contains("-Ddb.PassWord=[REDACTED]", "-Dmy_api_key=[REDACTED]", "admin:[REDACTED]@db.invalid/orders");
    assertThat(jvm.getString("javaArguments")).endsWith("--token=[REDACTED]");
    assertThat(new String(recorded.bytes(), ISO_8859_1).contains(SECRET)).as("the secret is in the file").isFalse();
  }

  @VmTest
  void operatingSystem(Run run) {
    assertThat(run.recording("process").only("jdk.OSInformation").getString("osVersion"))
        .contains(System.getProperty("os.name"), System.getProperty("os.version"));
  }

  @VmTest
  void timeStampCounter(Run run) {
    RecordedEvent counter = run.recording("process").only("jdk.CPUTimeStampCounter");
    assertThat(counter.getLong("osFrequency")).isEqualTo(1_000_000_000);
    assertThat(counter.getLong("fastTimeFrequency")).isPositive();
  }

  @VmTest
  void cpuLoad(Run run) {
    List<RecordedEvent> loads = run.recording("process").events("jdk.CPULoad");
    assertThat(loads).anyMatch(load -> load.getFloat("jvmUser") > 0);
    for (RecordedEvent load : loads) {
      assertThat(load.getFloat("machineTotal")).isBetween(0f, 1f);
      assertThat(load.getFloat("jvmUser") + load.getFloat("jvmSystem"))
          .isBetween(0f, load.getFloat("machineTotal") + 0.001f);
    }
  }

  /** The one event with this value, which must have the given method in its stack. */
  private static RecordedEvent caused(Recorded recorded, String type, String field, Object value, String method) {
    List<RecordedEvent> found = recorded.events(type).stream().filter(e -> value.equals(e.getValue(field))).toList();
    assertThat(found).as("%s with %s %s", type, field, value).hasSize(1);
    assertThat(methods(found.getFirst())).contains(method);
    return found.getFirst();
  }
}
