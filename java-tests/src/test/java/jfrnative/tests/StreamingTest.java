package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jdk.jfr.consumer.EventStream;
import jfrnative.harness.Child;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Mark;
import jfrnative.programs.Scenarios;
import jfrnative.programs.streaming.Streams;

/** The program checks what it streams from itself. Meanwhile this process follows its repository. */
@Core
@Needs(Trait.STREAMING)
class StreamingTest extends ProgramTest {
  private static final String SEEN_FROM_OUTSIDE = "seen-from-outside";

  @Override
  protected Run run(Launch launch) throws Exception {
    launch.recorder("-XX:StartFlightRecording:filename=streamed.jfr,settings=none");
    List<String> seen = new CopyOnWriteArrayList<>();
    try (Child child = launch.start(Streams.class);
        EventStream stream = EventStream.openRepository(Path.of(child.awaitLine("repository ")))) {
      stream.setStartTime(Instant.EPOCH);
      stream.onEvent(Mark.NAME, event -> seen.add(event.getString("text") + " in " + methods(event).get(1)));
      stream.startAsync();
      child.awaitLine("done");
      Scenarios.await("the last batch arrives", () -> seen.size() >= Streams.BATCHES * Streams.BATCH.size());
      child.send("");
      Run run = child.finish();
      Files.write(run.file(SEEN_FROM_OUTSIDE), seen);
      return run;
    }
  }

  @VmTest
  void eventsArriveBeforeTheChunkEnds(Run run) {
    assertThat(run.recording("streamed").marks()).startsWith(Streams.BATCH.toArray(String[]::new));
  }

  @VmTest
  void constantsOfAnEarlierFlushStillResolve(Run run) {
    assertThat(run.recording("streamed").events(Mark.NAME))
        .allSatisfy(event -> assertThat(methods(event)).startsWith("mark", "batch"));
  }

  @VmTest
  void typeRegisteredInMidStream(Run run) {
    assertThat(methods(run.recording("streamed").only("test.Late"))).startsWith("lateType");
  }

  @VmTest
  void streamFollowsRotationAndSkipsItsOwnThread(Run run) {
    assertThat(run.recording("streamed").marks()).isEqualTo(allBatches().toList());
  }

  @VmTest
  void anotherProcessFollowsTheRepository(Run run) throws IOException {
    assertThat(Files.readAllLines(run.file(SEEN_FROM_OUTSIDE)))
        .isEqualTo(allBatches().map(text -> text + " in batch").toList());
  }

  private static Stream<String> allBatches() {
    return Collections.nCopies(Streams.BATCHES, Streams.BATCH).stream().flatMap(List::stream);
  }
}
