package jfrnative.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import jfrnative.harness.Child;
import jfrnative.harness.Core;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Product;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Ending;
import jfrnative.programs.image.InImage;
import jfrnative.readers.Recorded;

@Core
@Needs(Trait.NATIVE_IMAGE)
class NativeImageTest extends ProgramTest {
  private static final String LEDGER = InImage.Ledger.class.getName();

  @Override
  protected Run run(Launch launch) {
    return launch.run(InImage.class);
  }

  @VmTest
  void defaultProfile(Run run) {
    Recorded recorded = run.recording("defaultProfile");
    String view = Child.tool(run.vm().tool("jfr"), "view", "hot-methods", recorded.file()).assertExitCode(0).stdout();
    assertThat(view.lines().filter(line -> line.endsWith("%")).findFirst().orElse(view))
        .contains("InImage.planted(long)");
    assertThat(recorded.events("jdk.ExecutionSample"))
        .filteredOn(sample -> methods(sample).getFirst().equals("planted"))
        .isNotEmpty()
        .allSatisfy(sample -> assertThat(methods(sample)).startsWith("planted", "profile").endsWith("main"))
        .allSatisfy(sample -> assertThat(sample.getThread("sampledThread").getJavaName()).isEqualTo("main"));
  }

  @VmTest
  void settingsOnTheCommandLine(Launch launch) {
    launch.recorder("-XX:StartFlightRecording:locking-threshold=3ms,+test.Mark#stackTrace=false,filename=set.jfr");
    Run run = launch.run(Ending.class, Ending.Way.EXIT).assertExitCode(Ending.EXIT_CODE).assertNoWarnings();
    Recorded recorded = run.recording("set");
    assertThat(recorded.mark("main").getStackTrace()).isNull();
    assertThat(recorded.where("jdk.ActiveSetting", "name", "threshold"))
        .anySatisfy(setting -> assertThat(setting.getString("value")).isEqualTo("3 ms"));
  }

  @VmTest
  void methodFiltersAreIgnoredWithAWarning(Launch launch) {
    launch.recorder("-XX:StartFlightRecording:method-timing=::main,filename=timed.jfr");
    Run run = launch.run(Ending.class, Ending.Way.EXIT);
    assertThat(run.assertExitCode(Ending.EXIT_CODE).stdout()).contains("Method filters are ignored");
    assertThat(run.recording("timed").marks()).contains("main");
  }

  @VmTest
  void collections(Run run) {
    Recorded recorded = run.recording("defaultProfile");
    assertThat(recorded.events("jdk.YoungGarbageCollection")).isNotEmpty();
    RecordedEvent asked = recorded.only("jdk.GarbageCollection", "cause", "java.lang.System.gc()");
    assertThat(asked.getDuration("sumOfPauses")).isPositive().isEqualTo(asked.getDuration());
    assertThat(methods(recorded.only("jdk.SystemGC"))).contains("gc", "profile");
    List<RecordedEvent> heap = recorded.where("jdk.GCHeapSummary", "gcId", asked.getInt("gcId"));
    assertThat(heap).map(event -> event.getString("when")).containsExactly("Before GC", "After GC");
    assertThat(heap.get(1).getLong("heapUsed")).isPositive().isLessThan(heap.get(0).getLong("heapUsed"));
  }

  @VmTest
  void allocations(Run run) {
    assertThat(run.recording("defaultProfile").events("jdk.ObjectAllocationSample"))
        .filteredOn(sample -> methods(sample).getFirst().equals("allocate"))
        .isNotEmpty()
        .allSatisfy(sample -> assertThat(sample.getClass("objectClass").getName()).isEqualTo("[J"))
        .allSatisfy(sample -> assertThat(sample.getThread().getJavaName()).isEqualTo("main"))
        .satisfies(samples -> assertThat(samples.stream().mapToLong(sample -> sample.getLong("weight")).sum())
            .isBetween(InImage.ALLOCATED_BYTES / 4, InImage.ALLOCATED_BYTES * 11 / 10));
  }

  @VmTest
  void theMachineAndTheProcess(Run run) {
    Recorded recorded = run.recording("defaultProfile");
    for (String type : List.of("CPUInformation", "CPULoad", "PhysicalMemory", "InitialSystemProperty", "ThreadDump",
        "JavaThreadStatistics", "ThreadAllocationStatistics", "GCHeapMemoryUsage", "ExceptionStatistics")) {
      assertThat(recorded.events("jdk." + type)).as(type).isNotEmpty();
    }
  }

  @VmTest
  void locks(Run run) {
    Recorded recorded = run.recording("locks");
    RecordedEvent entry = recorded.only("jdk.JavaMonitorEnter", "monitorClass.name", LEDGER.replace('.', '/'));
    assertThat(methods(entry)).startsWith("post");
    assertThat(entry.getThread("previousOwner").getJavaName()).isEqualTo("main");
    RecordedEvent wait = recorded.only("jdk.JavaMonitorWait", "monitorClass.name", LEDGER.replace('.', '/'));
    assertThat(wait.getThread("notifier").getJavaName()).isEqualTo("clerk");
    assertThat(wait.getDuration("timeout")).isEqualTo(Duration.ofMinutes(1));
    assertThat(wait.getBoolean("timedOut")).isFalse();
    assertThat(recorded.events("jdk.ThreadPark"))
        .filteredOn(
            park -> park.getClass("parkedClass") != null && park.getClass("parkedClass").getName().equals(LEDGER))
        .singleElement()
        .satisfies(park -> assertThat(park.getDuration("timeout")).isEqualTo(Duration.ofMillis(1)));
  }

  @VmTest
  void initialisers(Run run) {
    Recorded recorded = run.recording("initialisers");
    assertThat(recorded.marks()).containsExactly("buildtime runtime");
    assertThat(recorded.events("test.Early")).hasSize(1);
    assertThat(recorded.events("test.Late")).hasSize(1);
  }

  @VmTest
  void typeIsKnownBeforeAnyRecording(Run run) {
    assertThat(run.file("typeIsKnownBeforeAnyRecording.outcome")).isEmptyFile();
  }

  @VmTest
  void virtualThread(Run run) {
    for (String text : List.of("before", "after")) {
      RecordedEvent event = run.recording("virtualThread").mark(text);
      assertThat(event.getBoolean("eventThread.virtual")).isTrue();
      assertThat(methods(event))
          .startsWith("mark", "acrossASleep")
          .as("no frame of the carrier")
          .doesNotContain("runWorker");
    }
  }

  @VmTest
  void stackOverflow(Run run) {
    assertThat(run.recording("stackOverflow").marks()).contains("deeper").endsWith("survived");
  }

  @VmTest
  void eightThreadsLoseNothing(Run run) throws IOException {
    long[] seen = new long[InImage.THREADS * InImage.EVENTS_PER_THREAD / Long.SIZE];
    int whole = 0;
    try (RecordingFile file = new RecordingFile(run.file("many.jfr"))) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        if (event.getEventType().getName().equals("test.Numbered")
            && event.getThread().getJavaName().equals("worker-" + event.getInt("worker"))
            && event.getStackTrace().getFrames().getFirst().getMethod().getName().equals("count")) {
          int index = event.getInt("worker") * InImage.EVENTS_PER_THREAD + event.getInt("number");
          seen[index / Long.SIZE] |= 1L << index;
          whole++;
        }
      }
    }
    assertThat(whole).isEqualTo(InImage.THREADS * InImage.EVENTS_PER_THREAD);
    assertThat(seen).containsOnly(-1L);
  }

  @VmTest
  void recoversAfterAKillAndShowsNothingOfTheBuild(Launch launch) throws Exception {
    Instant start = Instant.now();
    try (Child child = launch.recorder("-XX:StartFlightRecording").start(Ending.class, Ending.Way.WAIT)) {
      child.awaitLine("ready");
      child.kill();
      Run dead = child.finish();
      Child.tool(Product.COMMAND, "recover", dead.file("tmp"), dead.file("recovered.jfr")).assertClean();
      Recorded recorded = dead.recording("recovered");
      assertThat(methods(recorded.mark("main"))).startsWith("mark", "descend");
      assertThat(recorded.only("jdk.JVMInformation").getLong("pid")).isEqualTo(dead.pid());
      assertThat(recorded.events()).allMatch(event -> event.getStartTime().isAfter(start));
      assertThat(recorded.where("jdk.InitialSystemProperty", "key", "user.dir"))
          .allMatch(event -> Path.of(event.getString("value")).equals(dead.file("")));
    }
    String image = Files.readString(Product.IMAGE, ISO_8859_1);
    assertThat(List.of(launch.vm().tool("java").getParent().getParent().toString(), Launch.PROGRAMS.toString()))
        .as("paths of the build in the image")
        .noneMatch(image::contains);
  }
}
