package jfrnative.tests;

import static jfrnative.programs.Garbage.KEPT_BYTES;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Garbage;
import jfrnative.readers.Recorded;

class GarbageTest {
  private static final String COLLECTION = "jdk.GarbageCollection";
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  @VmTest
  void serial(Launch launch) {
    Recorded recorded = record(launch.flags("-XX:+UseSerialGC"), "exit");
    RecordedEvent young = checkYoung(recorded, "DefNew", "Allocation Failure");
    if (launch.vm().has(Trait.VM_CALLBACKS)) {
      checkCpuTime(recorded, young);
      checkAges(recorded);
    }
    checkRequested(recorded, "SerialOld");
    RecordedEvent shutdown = recorded.only("jdk.Shutdown");
    assertThat(shutdown.getString("reason")).isEqualTo("Shutdown requested from Java");
    assertThat(methods(shutdown)).endsWith("exit", "main");
  }

  @VmTest
  @Needs(Trait.COMPILERS)
  void parallel(Launch launch) {
    Recorded recorded = record(launch.flags("-XX:+UseParallelGC"));
    checkCpuTime(recorded, checkYoung(recorded, "ParallelScavenge", "Allocation Failure"));
    checkRequested(recorded, "ParallelOld");
    assertThat(recorded.only("jdk.Shutdown").getString("reason")).isEqualTo("No remaining non-daemon Java threads");
  }

  @VmTest
  @Needs(Trait.COMPILERS)
  void g1(Launch launch) {
    Recorded recorded = record(launch.flags("-XX:+UseG1GC"));
    checkCpuTime(recorded, checkYoung(recorded, "G1New", "G1 Evacuation Pause"));
    checkAges(recorded);
    checkRequested(recorded, "G1Full");
  }

  /** In JDK 11 this collector is an experiment, and its use of the heap says little. */
  @VmTest
  @Needs({Trait.COMPILERS, Trait.STREAMING})
  void concurrent(Launch launch) {
    Recorded recorded = record(launch.flags("-XX:+UnlockExperimentalVMOptions", "-XX:+UseZGC"));
    checkRequested(recorded, launch.vm().version() < 23 ? "Z" : "ZGC Major");
  }

  private static Recorded record(Launch launch, Object... arguments) {
    return launch.flags("-Xmx128m", "-Xmn8m").run(Garbage.class, arguments).assertClean().recording("garbage");
  }

  private static RecordedEvent checkYoung(Recorded recorded, String name, String cause) {
    RecordedEvent collection = recorded.where(COLLECTION, "cause", cause).getFirst();
    assertThat(collection.getString("name")).isEqualTo(name);
    assertThat(recorded.where("jdk.YoungGarbageCollection", "gcId", collection.getInt("gcId"))).hasSize(1);
    assertThat(heapUsed(recorded, collection, "Before GC")).isGreaterThan(heapUsed(recorded, collection, "After GC"));
    return collection;
  }

  private static void checkCpuTime(Recorded recorded, RecordedEvent collection) {
    if (!recorded.knows("jdk.GCCPUTime")) {
      return;
    }
    RecordedEvent cpu = recorded.only("jdk.GCCPUTime", "gcId", collection.getInt("gcId"));
    assertThat(cpu.getDuration("realTime")).isEqualTo(collection.getDuration("sumOfPauses"));
    assertThat(cpu.getDuration("userTime").plus(cpu.getDuration("systemTime")))
        .isBetween(Duration.ofNanos(1), cpu.getDuration("realTime").plusMillis(10).multipliedBy(CPUS));
  }

  private static void checkAges(Recorded recorded) {
    assertThat(recorded.where("jdk.TenuringDistribution", "age", 1))
        .allMatch(event -> event.getLong("size") < 8 << 20)
        .anyMatch(event -> event.getLong("size") > Garbage.YOUNG_BYTES);
  }

  private static void checkRequested(Recorded recorded, String name) {
    assertThat(recorded.values(COLLECTION, "gcId")).doesNotHaveDuplicates();
    if (recorded.knows("jdk.SystemGC")) {
      assertThat(recorded.events("jdk.SystemGC"))
          .map(Recorded::methods)
          .containsExactly(List.of("gc", "gc", "main"), List.of("gc", "gc", "main"));
    }
    List<RecordedEvent> requested = recorded.where(COLLECTION, "cause", "System.gc()")
                                        .stream()
                                        .filter(event -> name.equals(event.getString("name")))
                                        .toList();
    assertThat(requested).hasSize(2);
    for (RecordedEvent collection : requested) {
      int id = collection.getInt("gcId");
      assertThat(recorded.where("jdk.OldGarbageCollection", "gcId", id)).hasSize(1);
      List<Duration> pauses =
          recorded.where("jdk.GCPhasePause", "gcId", id).stream().map(RecordedEvent::getDuration).toList();
      assertThat(pauses).isNotEmpty();
      assertThat(collection.getDuration("sumOfPauses"))
          .isEqualTo(pauses.stream().reduce(Duration.ZERO, Duration::plus));
      assertThat(recorded.where("jdk.MetaspaceSummary", "gcId", id))
          .isNotEmpty()
          .allSatisfy(summary
              -> assertThat(summary.getLong("metaspace.used"))
                     .isBetween(1L << 19, summary.getLong("metaspace.committed")));
    }
    assertThat(heapUsed(recorded, requested.get(0), "After GC") - heapUsed(recorded, requested.get(1), "After GC"))
        .isCloseTo(KEPT_BYTES, withinPercentage(40));
  }

  private static long heapUsed(Recorded recorded, RecordedEvent collection, String when) {
    List<RecordedEvent> summaries = recorded.where("jdk.GCHeapSummary", "gcId", collection.getInt("gcId"))
                                        .stream()
                                        .filter(summary -> summary.getString("when").equals(when))
                                        .toList();
    assertThat(summaries).as("%s of %s", when, collection).hasSize(1);
    long used = summaries.getFirst().getLong("heapUsed");
    assertThat(summaries.getFirst().getLong("heapSpace.committedSize")).isBetween(used, 128L << 20);
    return used;
  }
}
