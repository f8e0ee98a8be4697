package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Stress;
import jfrnative.readers.Recorded;

class StressTest {
  @VmTest
  void everyEventComesBackOnceAndWhole(Launch launch) {
    int rounds = Integer.getInteger("stressRounds", launch.vm().has(Trait.COMPILERS) ? 100 : 20);
    Recorded recorded = launch.run(Stress.class, rounds).assertClean().recording("stress");
    assertThat(recorded.chunks().size()).isGreaterThan(rounds * Stress.CHUNKS_PER_ROUND);

    int perWorker = rounds * Stress.EVENTS_PER_ROUND;
    int[] copies = new int[Stress.WORKERS * perWorker];
    for (RecordedEvent event : recorded.events("test.Stress")) {
      int worker = event.getInt("worker");
      int number = event.getInt("number");
      copies[worker * perWorker + number]++;
      String owner = Stress.owner(worker, number);
      assertThat(content(event))
          .as("event %d of worker %d", number, worker)
          .isEqualTo(List.of(Stress.text(number), owner, owner, path(number)));
    }
    IntStream wrong = IntStream.range(0, copies.length).filter(i -> copies[i] != 1).limit(20);
    assertThat(wrong.mapToObj(i -> copies[i] + " of event " + i % perWorker + " of worker " + i / perWorker))
        .as("events that are lost or repeated")
        .isEmpty();
  }

  static List<Object> content(RecordedEvent event) {
    return Arrays.asList(
        event.getString("text"),
        event.getThread().getJavaName(),
        event.getString("type.classLoader.name"),
        methods(event).stream().filter(List.of("zero", "one")::contains).toList());
  }

  static List<String> path(int number) {
    return IntStream.iterate(Stress.PATH_BITS - 1, bit -> bit >= 0, bit -> bit - 1)
        .mapToObj(bit -> (number >> bit & 1) == 0 ? "zero" : "one")
        .toList();
  }
}
