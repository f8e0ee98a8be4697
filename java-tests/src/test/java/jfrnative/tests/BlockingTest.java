package jfrnative.tests;

import static jfrnative.programs.Blocking.BRIEF_MILLIS;
import static jfrnative.programs.Blocking.HELD_MILLIS;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Blocking;
import jfrnative.programs.Happenings;
import jfrnative.programs.Scenarios;
import jfrnative.readers.Recorded;

class BlockingTest extends ProgramTest {
  private static final String ACCOUNT = Blocking.Account.class.getName().replace('.', '/');
  private static final String PAYLOAD = Blocking.Payload.class.getName().replace('.', '/');
  private static final Duration BRIEF = Duration.ofMillis(BRIEF_MILLIS);

  @Override
  protected Run run(Launch launch) {
    if (launch.vm().version() >= 25) {
      launch.flags("--enable-native-access=ALL-UNNAMED");
    }
    return launch.flags("-XX:MaxHeapFreeRatio=70", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*::spin")
        .run(Blocking.class);
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void monitors(Run run) {
    List<RecordedEvent> entries = run.recording("monitors").where("jdk.JavaMonitorEnter", "monitorClass.name", ACCOUNT);
    assertThat(entries).map(event -> event.getThread().getJavaName()).containsExactly("first", "second");
    assertThat(entries)
        .map(event -> event.getString("previousOwner.javaName"))
        .containsExactly("main", "second holder");
    for (RecordedEvent entry : entries) {
      assertThat(entry.getDuration()).isGreaterThan(Duration.ofMillis(HELD_MILLIS));
      assertThat(entry.getLong("address")).isPositive();
      assertThat(methods(entry)).startsWith("withdraw");
    }
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void waits(Run run) {
    Recorded recorded = run.recording("waits");
    List<RecordedEvent> waits = recorded.where("jdk.JavaMonitorWait", "monitorClass.name", ACCOUNT);
    assertThat(waits).map(event -> event.getBoolean("timedOut")).containsExactly(true, false);
    assertThat(waits)
        .map(event -> event.getDuration("timeout"))
        .containsExactly(BRIEF, Duration.ofSeconds(Scenarios.PATIENCE_SECONDS));
    assertThat(waits.getFirst().getDuration()).isGreaterThan(BRIEF.dividedBy(2));
    assertThat(waits.getFirst().getThread("notifier")).isNull();
    assertThat(waits.get(1).getString("notifier.javaName")).isEqualTo("waker");
    assertThat(methods(waits.getFirst())).containsSubsequence("wait", "waits");
    assertThat(recorded.events("jdk.JavaMonitorWait"))
        .map(event -> event.getClass("monitorClass").getName())
        .noneMatch(name -> name.matches(".*(ChunkRotationMonitor|HiddenWait)"));
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void notifiers(Run run) {
    assertThat(run.recording("notifiers").where("jdk.JavaMonitorWait", "monitorClass.name", ACCOUNT))
        .map(event -> event.getThread().getJavaName() + " by " + event.getString("notifier.javaName"))
        .containsExactlyInAnyOrder("first by second notifier", "second by main", "third by main");
  }

  @VmTest
  void parks(Run run) {
    Recorded recorded = run.recording("parks");
    List<RecordedEvent> parks = recorded.where("jdk.ThreadPark", "eventThread.javaName", "main");
    assertThat(parks).hasSize(2);
    assertThat(parks.getFirst().getString("parkedClass.name")).isEqualTo(ACCOUNT);
    assertThat(parks.getFirst().getDuration("timeout")).isEqualTo(BRIEF);
    assertThat(parks.getFirst().getLong("until")).isEqualTo(Long.MIN_VALUE);
    assertThat(methods(parks.getFirst())).startsWith("park", "parkNanos", "parks");
    assertThat(parks.get(1).getClass("parkedClass")).isNull();
    assertThat(parks.get(1).getLong("timeout")).isEqualTo(Long.MIN_VALUE);
    assertThat(parks.get(1).getInstant("until"))
        .isEqualTo(Instant.ofEpochMilli(Long.parseLong(recorded.marks().getFirst())));
  }

  @VmTest
  void sleeps(Run run) {
    Recorded recorded = run.recording("sleeps");
    List<RecordedEvent> sleeps = recorded.where("jdk.ThreadSleep", "eventThread.javaName", "main");
    assertThat(sleeps)
        .map(event -> event.getDuration("time"))
        .containsExactly(BRIEF, Duration.ofSeconds(Scenarios.PATIENCE_SECONDS));
    assertThat(methods(sleeps.get(1))).contains("sleeps");
    assertThat(recorded.marks()).containsExactly("interrupted");
  }

  @VmTest
  void threads(Run run) {
    Recorded recorded = run.recording("threads");
    assertThat(recorded.where("jdk.ThreadStart", "thread.javaName", "early")).isEmpty();
    RecordedEvent start = recorded.only("jdk.ThreadStart", "thread.javaName", "late");
    assertThat(start.getThread("parentThread").getJavaName()).isEqualTo("main");
    assertThat(methods(start)).containsSubsequence("inThread", "threads");
    if (run.vm().has(Trait.VM_CALLBACKS)) {
      assertThat(start.getThread().getOSThreadId()).isPositive();
      assertThat(recorded.only("jdk.ThreadEnd", "thread.javaName", "late").getStartTime())
          .isAfter(start.getStartTime());
      assertThat(recorded.only("jdk.ThreadEnd", "thread.javaName", "early").getString("thread.group.name"))
          .isEqualTo("veterans");
    }
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void classes(Run run) {
    Recorded recorded = run.recording("classes");
    RecordedEvent define = recorded.only("jdk.ClassDefine", "definedClass.name", PAYLOAD);
    assertThat(define.getString("definingClassLoader.name")).isEqualTo("plug-in");
    assertThat(methods(define)).containsSubsequence("findClass", "loadAndForget");
    assertThat(recorded.where("jdk.ClassLoad", "loadedClass.name", PAYLOAD)).isNotEmpty();
    assertThat(recorded.where("jdk.ClassDefine", "definedClass.name", "java/util/Map")).isEmpty();
    assertThat(recorded.where("jdk.ClassLoad", "loadedClass.name", "java/util/Map"))
        .map(event -> event.getString("initiatingClassLoader.name") + " " + event.getString("definingClassLoader.name"))
        .containsExactly("plug-in bootstrap");
    assertThat(recorded.where("jdk.ClassLoad", "loadedClass.name", "java/lang/Object"))
        .as("the superclass")
        .map(event -> event.getString("initiatingClassLoader.name"))
        .containsExactly("plug-in");
    assertThat(recorded.only("jdk.ClassUnload", "unloadedClass.name", PAYLOAD).getString("definingClassLoader.name"))
        .isEqualTo("plug-in");
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void flags(Run run) {
    Recorded recorded = run.recording("flags");
    assertThat(recorded.events())
        .filteredOn(event -> event.getEventType().getName().endsWith("FlagChanged"))
        .allMatch(event -> event.getString("origin").equals("Management"))
        .map(event -> event.getString("name") + " " + event.getValue("oldValue") + " " + event.getValue("newValue"))
        .containsExactlyInAnyOrder(
            "HeapDumpOnOutOfMemoryError false true", "MaxHeapFreeRatio 70 77", "HeapDumpPath null ftp://me:[REDACTED]@x");
  }

  @VmTest
  void libraries(Run run) {
    assumeTrue(run.vm().version() >= 25);
    Recorded recorded = run.recording("libraries");
    List<RecordedEvent> loads = recorded.events("jdk.NativeLibraryLoad");
    assertThat(loads).map(event -> event.getBoolean("success")).containsExactly(true, false);
    assertThat(loads.getFirst().getString("name")).endsWith("/libprefs.so");
    assertThat(loads.getFirst().getString("errorMessage")).isNull();
    assertThat(loads.get(1).getString("errorMessage")).isEqualTo(recorded.marks().get(0));
    assertThat(methods(loads.get(1))).contains("libraries");
    assertThat(recorded.only("jdk.NativeLibraryUnload").getString("name"))
        .isEqualTo(loads.getFirst().getString("name"));
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void monitorCount(Run run) {
    assumeTrue(run.vm().version() >= 25);
    assertThat(run.recording("monitorCount").only("jdk.JavaMonitorStatistics").getLong("count"))
        .isBetween(Happenings.MONITORS, Happenings.MONITORS + 50);
  }

  @VmTest
  @Needs({Trait.COMPILERS, Trait.VM_CALLBACKS})
  void compilations(Run run) {
    Recorded recorded = run.recording("compilations");
    assertThat(recorded.values("jdk.Compilation", "compileId")).doesNotHaveDuplicates();
    assertThat(recorded.where("jdk.Compilation", "method.name", "spin"))
        .allMatch(event -> event.getLong("codeSize") > 0 && event.getBoolean("succeded"))
        .allMatch(event -> !event.hasField("compiler") // JDK 11 has none
            || event.getString("compiler").equals(event.getInt("compileLevel") == 4 ? "c2" : "c1"))
        .anyMatch(event -> event.getBoolean("isOsr") && event.getInt("compileLevel") == 3)
        .anyMatch(event -> !event.getBoolean("isOsr") && event.getInt("compileLevel") == 4);
  }
}
