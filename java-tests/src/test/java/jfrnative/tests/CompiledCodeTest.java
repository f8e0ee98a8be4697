package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.HotLoop;
import jfrnative.readers.Chunk;
import jfrnative.readers.Recorded;

/** HotSpot's compilers replace some of the recorder's natives with intrinsics that know only its own recorder. */
@Core
@Needs(Trait.COMPILERS)
class CompiledCodeTest {
  @VmTest
  void eventsFromCompiledCodeAreWhole(Launch launch) {
    // With -Xbatch, a thread waits for the compiler, so the test does not depend on how fast that is.
    Run run = launch.flags("-Xbatch", "-XX:+PrintCompilation").run(HotLoop.class).assertClean();
    assertThat(run.stdout().lines().filter(line -> line.contains("HotLoop")))
        .as("compiled by C2")
        .anyMatch(line -> line.matches(".* 4 +\\S+(Hot::commit|::emit) .*"));

    Recorded recorded = run.recording("hot");
    List<RecordedEvent> events = recorded.events("test.Hot");
    assertThat(events.size()).isEqualTo(HotLoop.TOTAL);
    for (int number = 0; number < events.size(); number++) {
      RecordedEvent event = events.get(number);
      assertThat(event.getInt("number")).as("events in the order of their times").isEqualTo(number);
      assertThat(event.getString("text")).isEqualTo(HotLoop.TEXT);
      assertThat(event.getClass("type").getName())
          .isEqualTo(number < HotLoop.WARM_UP ? "java.lang.String" : "java.lang.Integer");
      assertThat(methods(event)).startsWith("emit", number % 2 == 0 ? "even" : "loop");
    }

    RecordedEvent last = events.getLast();
    Chunk chunk = recorded.chunks().get(recorded.chunks().size() - 1);
    Instant start = Instant.EPOCH.plusNanos(chunk.startNanos());
    assertThat(last.getThread().getJavaName()).isEqualTo("late");
    assertThat(last.getStartTime()).isBetween(start, start.plusNanos(chunk.durationNanos()).plusMillis(50));
  }
}
