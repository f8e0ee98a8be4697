package jfrnative.tests;

import static jfrnative.programs.Tracing.TIMING;
import static jfrnative.programs.Tracing.TRACE;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Hello;
import jfrnative.programs.Tracing;
import jfrnative.readers.Recorded;

@Needs(Trait.METHOD_TRACING)
class TracingTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.run(Tracing.class);
  }

  @VmTest
  void filtersChooseLoadedAndLaterClasses(Run run) {
    List<RecordedEvent> calls = run.recording("filtersChooseLoadedAndLaterClasses").events(TRACE);
    assertThat(calls)
        .map(call -> method(call).getType().getName() + "." + method(call).getName() + method(call).getDescriptor())
        .containsExactly(
            Tracing.Early.class.getName() + ".annotated()V",
            Tracing.Early.class.getName() + ".größe(I)V",
            Tracing.Late.class.getName() + ".inAnnotatedClass()V");
    assertThat(calls)
        .allSatisfy(
            call -> {
              assertThat(methods(call)).startsWith("filters");
              assertThat(method(call).getType().getClassLoader().getName()).isEqualTo("app");
              assertThat(method(call).getType().getString("package.name")).isEqualTo("jfrnative/programs");
            });
  }

  @VmTest
  void timingFollowsItsFilter(Run run) {
    RecordedEvent timing = run.recording("timingFollowsItsFilter").only(TIMING);
    assertThat(method(timing).getName()).isEqualTo("plain");
    assertThat(timing.getLong("invocations")).isEqualTo(3);
  }

  @VmTest
  void unloadedClassIsReportedAndThenForgotten(Run run) {
    // The program's own loader has a class of that name too, which stays.
    assertThat(run.recording("unloadedClassIsReportedAndThenForgotten").events(TIMING))
        .filteredOn(timing -> method(timing).getType().getClassLoader().getName().equals("plugin"))
        .map(timing -> timing.getLong("invocations"))
        .containsExactly(1L);
  }

  @VmTest
  void tracedJdkMethodsDoNotDisturbAnEvent(Run run) {
    Recorded recorded = run.recording("tracedJdkMethodsDoNotDisturbAnEvent");
    RecordedEvent event = recorded.only("test.Carrier");
    assertThat(event.getString("text")).isEqualTo("whole");
    assertThat(event.getClass("type").getName()).isEqualTo("[[Ljava.util.zip.Adler32;");
    assertThat(event.getThread("thread").getJavaName()).isEqualTo("never started");
    assertThat(recorded.events(TRACE))
        .filteredOn(call -> call.getThread().getJavaName().equals("first event"))
        .map(call -> method(call).getName())
        .contains("getSimpleName", "<init>")
        .doesNotContain("isExported");
  }

  @VmTest
  void throttledEventKeepsToItsRate(Run run) {
    Recorded recorded = run.recording("throttledEventKeepsToItsRate");
    long seconds = 1 + Duration.ofNanos(recorded.chunks().getFirst().durationNanos()).toSeconds();
    assertThat(recorded.events("jdk.JavaExceptionThrow")).hasSizeBetween(1, (int) (200 * seconds));
  }

  @VmTest
  void stackFilterDropsTheJdksFrames(Run run) {
    assertThat(run.recording("stackFilterDropsTheJdksFrames").events("jdk.FileWrite"))
        .filteredOn(write -> "filtered".equals(write.getString("path")))
        .map(write -> methods(write).getFirst())
        .containsExactly("stackFilter");
  }

  @VmTest
  void reportOnExit(Launch launch) {
    String timed = "method-timing=" + Hello.class.getName() + "::main";
    Run run = launch.recorder("-XX:StartFlightRecording:report-on-exit=method-timing," + timed).run(Hello.class);
    assertThat(run.assertClean().stdout()).contains("Method Timing").containsPattern("Hello\\.main\\(String\\[]\\) +1 ");
  }

  private static RecordedMethod method(RecordedEvent event) {
    return event.getValue("method");
  }
}
