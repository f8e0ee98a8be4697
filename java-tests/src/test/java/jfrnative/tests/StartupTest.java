package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jfrnative.harness.Child;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Ending;
import jfrnative.programs.Hello;
import jfrnative.readers.Recorded;

/** Each launch pairs one way to give options with one way to end. */
class StartupTest {
  private static final int KILLED_BY_SIGTERM = 143;

  @VmTest
  @Core
  void repeatedOptionsAndReturnFromMain(Launch launch) {
    Run run =
        launch
            .recorder("-XX:StartFlightRecording=filename=größe 1.jfr,name=first")
            .recorder("-XX:StartFlightRecording:filename=second.jfr,name=second,settings=none")
            .recorder("-XX:FlightRecorderOptions:stackdepth=10,repository=kept here", "-Xlog:jfr+system=info")
            .run(Ending.class, Ending.Way.RETURN)
            .assertClean();
    assertThat(run.stdout()).contains("Started recording 1", "Started recording 2").containsPattern("\\[jfr,system *]");
    assertThat(run.recording("größe 1").values("jdk.ActiveRecording", "name")).contains("first", "second");
    assertThat(methods(run.recording("second").mark("main"))).hasSize(10);
    assertThat(run.file("kept here")).isEmptyDirectory();
  }

  @VmTest
  @Needs(Trait.JAVA_OPTIONS)
  void argumentFileAndSystemExit(Launch launch) throws IOException {
    Run run =
        launch
            .write("options", "# a comment\r\n\"-XX:StartFlightRecording:filename=from file.jfr,disk=false\"\r\n")
            .write("more", "-XX:FlightRecorderOptions=stackdepth=80,retransform=false -Xlog:jfr+startup=off")
            .flags("@options", "@more")
            .run(Ending.class, Ending.Way.EXIT)
            .assertExitCode(Ending.EXIT_CODE)
            .assertNoWarnings();
    assertThat(run.stdout()).isEqualTo("ready\n");
    assertThat(methods(run.recording("from file").mark("main"))).hasSize(80);
  }

  @VmTest
  @Needs(Trait.JAVA_OPTIONS)
  void environmentAndUncaughtException(Launch launch) {
    Run run =
        launch
            .environment("JAVA_TOOL_OPTIONS", "-Dother=1 -XX:StartFlightRecording=filename=tool.jfr,settings=none")
            .environment("JDK_JAVA_OPTIONS", "-XX:StartFlightRecording:filename=jdk.jfr,settings=none")
            .run(Ending.class, Ending.Way.THROW)
            .assertExitCode(1)
            .assertNoWarnings();
    assertThat(run.stderr()).contains("uncaught on purpose");
    assertThat(run.recording("tool").marks()).containsExactly("main");
    assertThat(run.recording("jdk").marks()).containsExactly("main");
  }

  @VmTest
  @Needs(Trait.JFRNATIVE)
  void helpListsTheKeysAndRunsNothing(Launch launch) {
    Run run = launch.recorder("-XX:StartFlightRecording:help").run(Ending.class, Ending.Way.EXIT).assertClean();
    assertThat(run.stdout()).contains("dumponexit", "maxsize").doesNotContain("ready\n");
  }

  @VmTest
  void bareOptionAndSigterm(Launch launch) throws Exception {
    launch.recorder("-XX:StartFlightRecording", "-XX:StartFlightRecording:dumponexit=true,settings=none");
    try (Child child = launch.start(Ending.class, Ending.Way.WAIT)) {
      child.awaitLine("ready");
      child.terminate();
      Run run = child.finish().assertExitCode(KILLED_BY_SIGTERM).assertNoWarnings();
      List<Path> dumps = run.files("hotspot-pid-" + run.pid() + "-id-2-*.jfr");
      assertThat(dumps).as("%s", run).hasSize(1);
      Recorded recorded = run.recording(dumps.getFirst());
      assertThat(recorded.marks()).containsExactly("main");
      assertThat(recorded.values("jdk.ActiveRecording", "id")).contains(1L, 2L);
    }
  }

  @VmTest
  @Core
  void programThatDoesNotRecordSeesNothing(Launch launch) {
    // An image takes such a word for an option wherever it stands.
    String argument = launch.vm().has(Trait.NATIVE_IMAGE) ? "plain" : "-XX:StartFlightRecording:filename=argument.jfr";
    Run run = launch.run(Hello.class, argument).assertClean();
    assertThat(run.stdout()).isEqualTo(Hello.GREETING + "\n");
    assertThat(run.stderr()).isEmpty();
    assertThat(run.files("*.jfr")).isEmpty();
    assertThat(run.file("tmp")).isEmptyDirectory();
  }

  @VmTest
  void flightRecorderFlagAloneStartsNothing(Launch launch) throws IOException {
    for (String flag : List.of("-XX:+FlightRecorder", "-XX:-FlightRecorder")) {
      Run run = launch.another(flag.contains("+") ? "on" : "off").recorder(flag).run(Hello.class).assertExitCode(0);
      assertThat(run.problems()).isEmpty();
      assertThat(run.stdout()).contains(Hello.GREETING).doesNotContain("Started recording");
    }
  }
}
