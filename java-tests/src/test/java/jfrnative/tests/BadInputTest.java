package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.BadClasses;
import jfrnative.programs.Hello;

@Needs(Trait.JFRNATIVE)
class BadInputTest {
  /** Not even root can write below a regular file. */
  private static final String BLOCKER = "a-file";

  @VmTest
  @Core
  void misspeltRecorderOption(Launch launch) {
    assertRefused(launch.recorder("-XX:FlightRecorderOptions:stakdepth=10"), "stakdepth");
  }

  @VmTest
  void recorderOptionThatIsNoNumber(Launch launch) {
    assertRefused(launch.recorder("-XX:FlightRecorderOptions:memorysize=plenty"), "plenty");
  }

  @VmTest
  void misspeltRecordingOption(Launch launch) {
    assertRefused(launch.recorder("-XX:StartFlightRecording:filenme=a.jfr"), "filenme");
  }

  @VmTest
  void missingJfcFile(Launch launch) {
    assertRefused(launch.recorder("-XX:StartFlightRecording:settings=absent.jfc"), "absent.jfc");
  }

  @VmTest
  void unwritableDestination(Launch launch) throws IOException {
    launch.write(BLOCKER, "").recorder("-XX:StartFlightRecording:settings=none,filename=" + BLOCKER + "/a.jfr");
    assertRefused(launch, BLOCKER);
  }

  @VmTest
  void unwritableRepository(Launch launch) throws IOException {
    launch.write(BLOCKER, "").recorder("-XX:FlightRecorderOptions:repository=" + BLOCKER + "/repository");
    assertRefused(launch.recorder("-XX:StartFlightRecording:settings=none"), BLOCKER);
  }

  @VmTest
  void recordingWithTheRecorderOff(Launch launch) {
    assertRefused(launch.recorder("-XX:-FlightRecorder", "-XX:StartFlightRecording"), "-XX:-FlightRecorder");
  }

  @VmTest
  void vmWithoutTheModule(Launch launch) {
    assertRefused(launch.flags("--limit-modules=java.base").recorder("-XX:StartFlightRecording"), "jdk.jfr");
  }

  @VmTest
  @Needs(Trait.NO_RECORDER)
  void classThatCannotBeRewrittenLoadsUnchanged(Launch launch) {
    Run run = launch.run(BadClasses.class, "full").assertExitCode(0);
    assertThat(run.problems()).singleElement().asString().contains(BadClasses.NAME);
  }

  @VmTest
  void damagedClassesAreLeftForTheVmToRefuse(Launch launch) {
    launch.run(BadClasses.class, "damaged").assertExitCode(0);
  }

  private static void assertRefused(Launch launch, String cause) {
    Run run = launch.run(Hello.class).assertExitCode(1);
    assertThat(run.stderr().lines())
        .as("%s", run)
        .singleElement()
        .asString()
        .startsWith(Product.PREFIX)
        .contains(cause);
    assertThat(run.stdout()).as("%s", run).isEmpty();
    assertThat(run.file("tmp")).isEmptyDirectory();
  }
}
