package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import jfrnative.harness.Child;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Doomed;
import jfrnative.programs.Ending;
import jfrnative.programs.Fatal;
import jfrnative.programs.Hello;
import jfrnative.programs.Scenarios;
import jfrnative.programs.Stress;
import jfrnative.readers.Recorded;

@Needs(Trait.JFRNATIVE)
class RecoveryTest {
  private enum Death {
    KILL,
    SEGV,
    HALT
  }

  @VmTest
  @Needs(Trait.STREAMING)
  void everyCommittedEventOutlivesTheProcess(Launch launch) throws Exception {
    boolean fast = launch.vm().has(Trait.COMPILERS);
    Random random = new Random(Long.getLong("seed", 1) + launch.vm().name().hashCode());
    String[] deaths = System.getProperty("deaths", "KILL,SEGV,HALT").strip().toUpperCase(Locale.ROOT).split("[,\\s]+");
    int kills = Integer.getInteger("kills", fast ? 13 : 4);
    long checked = 0;
    for (int round = 0; round < kills; round++) {
      Death death = Death.valueOf(deaths[round % deaths.length]);
      Launch victim = launch.another(death.name()).flags(Doomed.FLAG, "-XX:-CreateCoredumpOnCrash");
      victim.flags("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"); // which halves the cost of so short a life
      IntBuffer committed = Doomed.counters(victim.file("committed"));
      int events = 1 + random.nextInt(fast ? 1500 : 600);
      Run run;
      try (Child child = victim.start(Doomed.class)) {
        child.awaitLine("ready");
        Scenarios.await("events are committed", () -> committed.get(0) >= events);
        Thread.sleep(random.nextInt(20));
        switch (death) {
          case KILL -> child.kill();
          case SEGV -> Child.tool("sh", "-c", "kill -SEGV " + child.pid());
          case HALT -> child.send("");
        }
        run = child.finish().assertExitCode(List.of(137, 1, Doomed.HALT_CODE).get(death.ordinal()));
      }
      Path file = recover(run);
      Recorded recorded = round < deaths.length ? run.recording(file) : Recorded.readQuickly(file);
      for (int worker = 0; worker < Doomed.WORKERS; worker++) {
        checkWorker(recorded, worker, committed.get(worker));
        checked += committed.get(worker);
      }
      Path dump = run.file("hs_err_pid" + run.pid() + ".jfr");
      if (death == Death.SEGV) {
        assertThat(Recorded.readQuickly(dump).where("test.Stress", "worker", 0)).hasSizeGreaterThanOrEqualTo(events);
      } else {
        assertThat(dump).doesNotExist();
      }
      if (round % 50 == 49) {
        System.out.printf("%s: %d of %d deaths, and all %d events were recovered%n", launch.vm(), round + 1, kills, checked);
      }
    }
  }

  @VmTest
  void stringThatIsBeingPooledOutlivesTheProcess(Launch launch) {
    Run run = launch.recorder("-XX:StartFlightRecording=settings=none").run(Fatal.class, Fatal.End.HALT_WHILE_POOLING);
    Recorded recorded = run.recording(recover(run.assertExitCode(Doomed.HALT_CODE)));
    assertThat(recorded.marks()).hasSizeGreaterThan(2).containsOnly("main", Fatal.POOLED);
  }

  @VmTest
  @Needs(Trait.COMPILERS)
  void repositoryIsPrivateAndALaterStartMentionsIt(Launch launch) throws Exception {
    String[] options = {"-XX:StartFlightRecording", "-XX:FlightRecorderOptions:repository=" + launch.file("tmp")};
    Run dead;
    try (Child child = launch.recorder(options).start(Ending.class, Ending.Way.WAIT)) {
      child.awaitLine("ready");
      Run refused = Child.tool(Product.COMMAND, "recover", launch.file("tmp"), launch.file("early.jfr"));
      assertThat(refused.assertExitCode(1).stderr()).contains("still running");
      child.kill();
      dead = child.finish();
    }
    Path repository;
    try (Stream<Path> folders = Files.list(launch.file("tmp"))) {
      repository = folders.findFirst().orElseThrow();
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(repository))).isEqualTo("rwx------");

    Run later = launch.another("later").recorder(options).run(Hello.class).assertExitCode(0);
    assertThat(later.problems()).singleElement().asString().contains(repository.toString(), "jfrnative recover");
    assertThat(dead.recording(recover(dead)).marks()).containsExactly("main");
  }

  @VmTest
  @Needs({Trait.COMPILERS, Trait.STREAMING})
  void whatHotSpotFlushedIsSalvaged(Launch launch) throws Exception {
    Launch builtIn = launch.builtIn().flags(Doomed.FLAG);
    IntBuffer committed = Doomed.counters(builtIn.file("committed"));
    try (Child child = builtIn.start(Doomed.class)) {
      child.awaitLine("ready");
      Scenarios.await("an event is committed", () -> committed.get(0) > 0);
      long before = countFiles(builtIn.file("tmp"));
      Scenarios.await("its chunk is finished", () -> countFiles(builtIn.file("tmp")) > before + 2);
    }
    Path output = builtIn.file("salvaged.jfr");
    Child.tool(Product.COMMAND, "recover", builtIn.file("tmp"), output).assertExitCode(0);
    assertThat(RecordingFile.readAllEvents(output)).anyMatch(e -> e.getEventType().getName().equals("test.Stress"));
  }

  private static long countFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.count();
    }
  }

  private static Path recover(Run dead) {
    Child.tool(Product.COMMAND, "recover", dead.file("tmp"), dead.file("recovered.jfr")).assertClean();
    return dead.file("recovered.jfr");
  }

  /** The commit that was under way may be there too. */
  private static void checkWorker(Recorded recorded, int worker, int committed) {
    List<RecordedEvent> events =
        recorded.events("test.Stress").stream().filter(event -> event.getInt("worker") == worker).toList();
    assertThat(events.size()).as("events of worker %d in %s", worker, recorded.file()).isBetween(committed, committed + 1);
    assertThat(events.stream().map(event -> event.getInt("number")).sorted().toList())
        .isEqualTo(IntStream.range(0, events.size()).boxed().toList());
    for (RecordedEvent event : events) {
      int number = event.getInt("number");
      assertThat(StressTest.content(event))
          .as("event %d of worker %d in %s", number, worker, recorded.file())
          .isEqualTo(List.of(Stress.text(number), "doomed-" + worker, Stress.owner(worker, number), StressTest.path(number)));
    }
    List<Object> late = recorded.values("test.Late", "id");
    for (int number = 0; number < committed; number += Doomed.EVENTS_PER_CLASS) {
      assertThat(late).as("events of new classes in %s", recorded.file()).containsOnlyOnce(number + worker);
    }
  }
}
