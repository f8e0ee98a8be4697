package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Product;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Ending;
import jfrnative.programs.Mishaps;
import jfrnative.programs.Parcels;
import jfrnative.readers.Chunk;
import jfrnative.readers.Recorded;
import org.junit.jupiter.api.Order;

@Needs(Trait.JFRNATIVE)
@Order(1) // the longest, and it mostly waits
class NoHarmTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    // One VM sits through the whole stall, and the others just long enough for every time-out.
    int stallSeconds = launch.vm().has(Trait.NO_RECORDER) ? 30 : 4;
    return launch.withFaults().run(Mishaps.class, stallSeconds);
  }

  @Override
  @VmTest
  protected void endsCleanly(Run run) {
    assertThat(warnings(run.assertExitCode(Ending.EXIT_CODE), "exit")).isEmpty();
    assertThat(run.file("tmp")).isEmptyDirectory();
    Recorded recorded = run.recording("exit");
    for (int worker = 0; worker < Mishaps.COMMITTERS; worker++) {
      List<Integer> numbers =
          recorded.where("test.Stress", "worker", worker).stream().map(e -> e.getInt("number")).sorted().toList();
      assertThat(numbers).hasSizeGreaterThan(100).isEqualTo(IntStream.range(0, numbers.size()).boxed().toList());
    }
  }

  @VmTest
  void fullDisk(Run run) throws IOException {
    checkOutage(run, "fullDisk", "No space left on device");
  }

  @VmTest
  void fileSizeLimit(Run run) throws IOException {
    checkOutage(run, "fileSizeLimit", "file size limit");
  }

  @VmTest
  @Needs(Trait.STREAMING)
  void noDescriptors(Run run) throws IOException {
    checkOutage(run, "noDescriptors", "Too many open files");
  }

  @VmTest
  void stall(Run run) throws IOException {
    checkOutage(run, "stall", "the disk has stalled");
  }

  @VmTest
  @Needs(Trait.STREAMING)
  void deletedRepository(Run run) throws IOException {
    assertThat(warnings(run, "deletedRepository")).singleElement().asString().contains("was deleted");
    Recorded recorded = run.recording("deletedRepository");
    assertThat(recorded.marks()).contains("just after the deletion", "after").doesNotContain("before");
    // Java counts its finished chunks whole, with their metadata.
    assertThat(reportedLoss(recorded)).isGreaterThan(2 << 20);
  }

  @VmTest
  @Needs(Trait.STREAMING)
  void noRepository(Run run) {
    assertThat(run.recording("noRepository").marks()).contains("after");
  }

  @VmTest
  void fork(Run run) {
    assertThat(warnings(run, "fork")).isEmpty();
    assertThat(run.recording("fork").marks()).containsExactly("before", "after");
    assertThat(run.file("inherited"))
        .content()
        .contains("/stderr")
        .doesNotContain(run.file("tmp").toString(), "hsperfdata")
        .doesNotContainPattern("(?s)socket:.*socket:"); // java.nio leaves one of its own
  }

  @VmTest
  @Needs(Trait.STREAMING)
  void stackOverflow(Run run) {
    assertThat(warnings(run, "stackOverflow")).isEmpty();
    Recorded recorded = run.recording("stackOverflow");
    assertThat(recorded.marks()).startsWith("before").endsWith("after").doesNotContainNull();
    assertThat(recorded.marks()).hasSizeGreaterThanOrEqualTo(Mishaps.COMMITS_NEAR_OVERFLOW + 2);
    // Through JNI alone, taking a stack needs room on it.
    assertThat(recorded.events("test.Mark"))
        .filteredOn(event -> run.vm().has(Trait.VM_CALLBACKS) || event.getStackTrace() != null)
        .allSatisfy(event -> assertThat(Recorded.methods(event)).startsWith("mark"));
    assertThat(Recorded.methods(recorded.mark("after"))).startsWith("mark");
  }

  @VmTest
  void clockJumps(Run run) {
    assertThat(warnings(run, "clockJumps")).singleElement().asString().contains("the clock was set back");
    Recorded recorded = run.recording("clockJumps");
    assertThat(recorded.marks()).containsExactlyInAnyOrder("before", "back", "still back", "after");
    // The JDK's parser takes the first chunk's clock for all, so the headers are asked.
    List<Long> starts = recorded.chunks().stream().map(Chunk::startNanos).toList();
    assertThat(Duration.ofNanos(starts.getLast() - starts.getFirst()))
        .isCloseTo(Duration.ofSeconds(Mishaps.JUMP_SECONDS), Duration.ofMinutes(5));
  }

  private static void checkOutage(Run run, String scenario, String cause) throws IOException {
    assertThat(warnings(run, scenario)).singleElement().asString().contains(cause);
    Recorded recorded = Recorded.readAfterOutage(run.file(scenario + ".jfr"));
    assertThat(recorded.marks()).contains("before", "after");
    List<String> sent = Files.readAllLines(run.file(scenario + ".sent"));
    List<Object> numbers = recorded.values(Parcels.TYPE, "number");
    Set<Object> arrived = Set.of(numbers.toArray()); // refuses one that came twice
    var missing =
        IntStream.range(0, sent.size())
            .filter(number -> !arrived.contains(number))
            .map(number -> Integer.parseInt(sent.get(number)))
            .summaryStatistics();
    assertThat(missing.getCount()).isPositive();
    long lostProbes = 10_000;
    assertThat(reportedLoss(recorded))
        .as("the loss of %s", missing)
        .isBetween(
            missing.getSum() + missing.getCount() * Parcels.LEAST_OVERHEAD,
            missing.getSum() + missing.getCount() * Parcels.MOST_OVERHEAD + lostProbes);
  }

  private static long reportedLoss(Recorded recorded) {
    return recorded.events("jdk.DataLoss").stream().mapToLong(event -> event.getLong("amount")).sum();
  }

  private static List<String> warnings(Run run, String scenario) {
    return run.stderr()
        .lines()
        .dropWhile(line -> !line.equals(Mishaps.HEADING + scenario))
        .skip(1)
        .takeWhile(line -> !line.startsWith(Mishaps.HEADING))
        .filter(line -> line.startsWith(Product.PREFIX))
        .toList();
  }
}
