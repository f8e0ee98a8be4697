package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Lifecycle;
import jfrnative.readers.Chunk;
import jfrnative.readers.Recorded;

class LifecycleTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.recorder("-XX:FlightRecorderOptions:memorysize=1m,maxchunksize=1m").run(Lifecycle.class);
  }

  @VmTest
  void memoryOnly(Run run) {
    assertThat(run.recording("memoryOnly-early").marks()).containsExactly("first");
    assertThat(run.recording("memoryOnly").marks()).endsWith("second");
  }

  @VmTest
  void memoryOnlyKeepsTheNewest(Run run) {
    List<Integer> kept = numbers(run.recording("memoryOnlyKeepsTheNewest"));
    assertThat(kept.size()).isBetween(100, Lifecycle.BULK_EVENTS - 1);
    assertThat(kept).isEqualTo(bulkFrom(Lifecycle.BULK_EVENTS - kept.size()));
  }

  @VmTest
  void startAndStop(Run run) {
    assertThat(run.recording("startAndStop").marks()).containsExactly("during");
    assertThat(run.recording("startAndStop-stream").marks()).containsExactly("during");
  }

  @VmTest
  void dumpAndCopyWhileRunning(Run run) {
    assertThat(run.recording("dumped").marks()).containsExactly("1");
    assertThat(run.recording("copied").marks()).containsExactly("1", "2");
    assertThat(run.recording("snapshot").marks()).containsExactly("1", "2");
    assertThat(run.recording("dumpAndCopyWhileRunning").marks()).containsExactly("1", "2", "3");
  }

  @VmTest
  void concurrentRecordings(Run run) {
    assertThat(run.recording("inner").marks()).containsExactly("both");
    assertThat(run.recording("concurrentRecordings").marks()).containsExactly("outer", "both", "outer again");
  }

  @VmTest
  void diskRecordingJoinsOneInMemory(Run run) {
    assertThat(run.recording("joined").marks()).endsWith("both");
    assertThat(run.recording("diskRecordingJoinsOneInMemory").marks()).endsWith("memory again");
  }

  @VmTest
  void fullChunkRotates(Run run) {
    Recorded recorded = run.recording("fullChunkRotates");
    assertThat(recorded.chunks().size()).isGreaterThan(1);
    assertThat(numbers(recorded)).isEqualTo(bulkFrom(0));
  }

  @VmTest
  void maxSize(Run run) {
    assertThat(run.recording("maxSize").marks()).containsExactly("new");
  }

  @VmTest
  void maxAge(Run run) {
    assertThat(run.recording("maxAge").marks()).containsExactly("new");
  }

  @VmTest
  void duration(Run run) {
    Recorded recorded = run.recording("duration");
    assertThat(recorded.events("jdk.ActiveRecording").getFirst().getDuration("recordingDuration")).hasMillis(300);
    assertThat(recorded.chunks().stream().mapToLong(Chunk::durationNanos).sum()).isGreaterThan(250_000_000);
  }

  @VmTest
  void delay(Run run) {
    assertThat(run.recording("delay").marks()).containsExactly("started");
  }

  @VmTest
  @Needs(Trait.JFRNATIVE)
  void repositoryHasAJournal(Run run) {
    assertThat(run.recording("repositoryHasAJournal").marks()).containsExactly("true");
  }

  @VmTest
  void repositoryIsRemovedAtExit(Run run) {
    assertThat(run.file("tmp")).isEmptyDirectory();
  }

  private static List<Integer> numbers(Recorded recorded) {
    return recorded.marks().stream().map(text -> Integer.valueOf(text.strip())).toList();
  }

  private static List<Integer> bulkFrom(int first) {
    return IntStream.range(first, Lifecycle.BULK_EVENTS).boxed().toList();
  }
}
