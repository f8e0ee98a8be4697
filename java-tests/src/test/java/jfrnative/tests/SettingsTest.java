package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import jfrnative.harness.Launch;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.VmTest;
import jfrnative.programs.Settings;
import jfrnative.readers.Recorded;

class SettingsTest extends ProgramTest {
  private static final String JFC =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <configuration version="2.0">
        <event name="test.Request"><setting name="enabled">true</setting><setting name="prefix">/api</setting></event>
        <event name="test.Mark"><setting name="enabled">false</setting></event>
      </configuration>
      """;

  @Override
  protected Run run(Launch launch) throws IOException {
    return launch.write("custom.jfc", JFC).run(Settings.class);
  }

  @VmTest
  void disabledWhileRunning(Run run) {
    assertThat(run.recording("disabledWhileRunning").marks()).containsExactly("on", "on again");
  }

  @VmTest
  void threshold(Run run) {
    assertThat(run.recording("threshold").marks()).containsExactly("over 20 ms");
  }

  @VmTest
  void stackTraceOff(Run run) {
    Recorded recorded = run.recording("stackTraceOff");
    assertThat(recorded.mark("without").getStackTrace()).isNull();
    assertThat(methods(recorded.mark("with"))).startsWith("mark", "withoutStack");
  }

  @VmTest
  void customSettingFromJfcFile(Run run) {
    Recorded recorded = run.recording("customSettingFromJfcFile");
    assertThat(recorded.values("test.Request", "path")).containsExactly("/api/users", "/api/orders");
    assertThat(recorded.marks()).isEmpty();
  }

  @VmTest
  void hookAtTheEdgesOfEachChunk(Run run) {
    Recorded recorded = run.recording("hookAtTheEdgesOfEachChunk");
    assertThat(recorded.chunks().size()).isEqualTo(3);
    assertThat(recorded.events("test.Edge")).hasSize(6);
  }

  @VmTest
  void profileConfiguration(Run run) {
    Recorded recorded = run.recording("profileConfiguration");
    assertThat(recorded.marks()).containsExactly("profiled");
    assertThat(recorded.values("jdk.ActiveRecording", "name")).containsOnly("profiled");
    long type = recorded.only("jdk.JVMInformation").getEventType().getId();
    assertThat(recorded.events("jdk.ActiveSetting"))
        .map(setting -> tuple(setting.getLong("id"), setting.getString("name"), setting.getString("value")))
        .contains(tuple(type, "enabled", "true"), tuple(type, "period", "beginChunk"));
  }
}
