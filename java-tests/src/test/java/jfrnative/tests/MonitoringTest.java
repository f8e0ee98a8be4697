package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Monitoring;

/** A program that monitors the tests' own VM. Zero has HotSpot's natives, which shows that we expect the same. */
@Core
@Needs(Trait.NO_RECORDER)
class MonitoringTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch
        .flags("--add-exports=java.base/jdk.internal.perf=ALL-UNNAMED")
        .run(Monitoring.class, ProcessHandle.current().pid(), System.getProperty("sun.java.command"));
  }

  @VmTest
  void listsAndAttaches(Run run) {
    assertThat(run.file("listsAndAttaches.outcome")).isEmptyFile();
  }

  @VmTest
  void readsCounters(Run run) {
    assertThat(run.file("readsCounters.outcome")).isEmptyFile();
  }

  @VmTest
  void createsTexts(Run run) {
    assertThat(run.file("createsTexts.outcome")).isEmptyFile();
  }

  /** Espresso has a stub for createLong, which no binding replaces. */
  @VmTest
  @Needs(Trait.HOTSPOT)
  void createsNumbers(Run run) {
    assertThat(run.file("createsNumbers.outcome")).isEmptyFile();
  }
}
