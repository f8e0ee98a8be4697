package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.VirtualThreads;
import jfrnative.readers.Recorded;

@Needs(Trait.VIRTUAL_THREADS)
class VirtualThreadsTest extends ProgramTest {
  /** The heap is resident from the start, so that any growth is the recorder's. */
  @Override
  protected Run run(Launch launch) {
    return launch
        .flags("--add-opens=java.base/java.lang=ALL-UNNAMED", "-Djdk.virtualThreadScheduler.parallelism=3")
        .flags("-Xms384m", "-Xmx384m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC")
        .run(VirtualThreads.class);
  }

  @VmTest
  void eventsFollowTheThreadFromCarrierToCarrier(Run run) {
    assertThat(run.recording("eventsFollowTheThreadFromCarrierToCarrier").events("test.Step"))
        .hasSize(VirtualThreads.WORKERS * VirtualThreads.STEPS)
        .allSatisfy(
            step -> {
              RecordedThread thread = step.getThread();
              assertThat(thread.getJavaThreadId()).isEqualTo(step.getLong("id"));
              assertThat(thread.getJavaName()).isEqualTo(step.getString("name")).startsWith("wörker ");
              assertThat(thread.getBoolean("virtual")).isTrue();
              assertThat(thread.getThreadGroup().getName()).isEqualTo("VirtualThreads");
              assertThat(methods(step)).startsWith("steps").doesNotContain("runWorker");
            });
  }

  @VmTest
  void startAndEnd(Run run) {
    Recorded recorded = run.recording("startAndEnd");
    RecordedEvent alive = recorded.mark("alive");
    long id = alive.getThread().getJavaThreadId();
    RecordedEvent start = recorded.only("jdk.VirtualThreadStart", "javaThreadId", id);
    RecordedEvent end = recorded.only("jdk.VirtualThreadEnd", "javaThreadId", id);
    assertThat(alive.getStartTime()).isBetween(start.getStartTime(), end.getStartTime());
    assertThat(start.getThread().getJavaName()).isEqualTo(end.getThread().getJavaName()).isEqualTo("brief0");
  }

  @VmTest
  void pinned(Run run) {
    Recorded recorded = run.recording("pinned");
    assertThat(recorded.where("jdk.VirtualThreadPinned", "eventThread.javaName", "free0")).isEmpty();
    RecordedEvent event = recorded.only("jdk.VirtualThreadPinned", "eventThread.javaName", "pinned0");
    assertThat(event.getDuration()).isPositive();
    assertThat(methods(event)).startsWith("parkOnCarrierThread").contains("parkPinned", "<clinit>");
    if (event.hasField("carrierThread")) {
      assertThat(event.getThread("carrierThread").getJavaName()).startsWith("ForkJoinPool");
      assertThat(event.getString("blockingOperation")).isEqualTo("LockSupport.park");
      assertThat(event.getString("pinnedReason")).contains("on stack");
    }
  }

  @VmTest
  void submitFailed(Run run) {
    Recorded recorded = run.recording("submitFailed");
    RecordedEvent event = recorded.only("jdk.VirtualThreadSubmitFailed");
    assertThat(event.getString("exceptionMessage")).isEqualTo("no room");
    assertThat(recorded.marks()).containsExactly(Long.toString(event.getLong("javaThreadId")));
  }

  @VmTest
  void aMillionLeaveNothingBehind(Run run) {
    run.assertNoWarnings();
  }
}
