package jfrnative.tests;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jfrnative.harness.Child;
import jfrnative.harness.Jdks;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.profiles.Profiles;
import jfrnative.readers.Recorded;
import jfrnative.readers.Rules;
import one.convert.Arguments;
import one.convert.JfrToFlame;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.jdk.latency.JavaBlockingRule;
import org.openjdk.jmc.flightrecorder.rules.jdk.latency.MethodProfilingRule;

@Needs(Trait.VM_CALLBACKS)
class ProfilesTest extends ProgramTest {
  private static final String LEAK = Profiles.class.getName() + "$Leak";

  @Override
  protected Run run(Launch launch) {
    // Under this collector, the compiler leaves no safepoint in a counted loop.
    launch.flags("-XX:+UseSerialGC", "-DchurnSeconds=" + Integer.getInteger("churnSeconds", 2));
    return launch.run(Profiles.class, launch.vm().has(Trait.NO_RECORDER) ? "planted" : "");
  }

  @VmTest
  void executionSamples(Run run) {
    Recorded recorded = run.recording("executionSamples");
    List<RecordedEvent> running = recorded.events("jdk.ExecutionSample");
    assertSplit(of("splitter", running), 5);
    assertThat(running).allMatch(event -> event.getString("state").equals("STATE_RUNNABLE"));
    assertThat(running).map(ProfilesTest::thread).doesNotContain("sleeper", "JFR Thread Sampler");
    assertThat(of("reader", running)).as("while it starts and ends").hasSizeLessThan(running.size() / 10);

    List<RecordedEvent> inNative = recorded.events("jdk.NativeMethodSample");
    assertThat(inNative).map(ProfilesTest::thread).doesNotContain("sleeper", "JFR Thread Sampler");
    assertThat(inNative).allMatch(event -> event.getStackTrace().getFrames().getFirst().getType().equals("Native"));
    assertThat(of("reader", inNative)).filteredOn(event -> top(event).equals("read0")).hasSizeGreaterThan(20);
    long millis = Duration.ofNanos(recorded.chunks().getFirst().durationNanos()).toMillis();
    assertThat(inNative).as("one in each period").hasSizeLessThan((int) millis / 20 + 3);
  }

  @VmTest
  void flameGraph(Run run) throws Exception {
    Path file = run.recording("executionSamples").file();
    Path stacks = file.resolveSibling("stacks.collapsed");
    JfrToFlame.convert(file.toString(), stacks.toString(), new Arguments("--simple", "--output", "collapsed"));
    assertThat(stacks).content().containsPattern("Work.split[^;]*;Work.heavy");
  }

  @VmTest
  @Needs(Trait.VIRTUAL_THREADS)
  void virtualThreadSamples(Run run) {
    assertThat(run.recording("virtualThreadSamples").events("jdk.ExecutionSample"))
        .filteredOn(event -> methods(event).contains("split") && !event.getStackTrace().isTruncated())
        .hasSizeGreaterThan(10)
        .allMatch(event -> event.getThread("sampledThread").getBoolean("virtual"))
        .allSatisfy(event -> assertThat(methods(event)).filteredOn("resumeDeepDown"::equals).hasSize(11))
        .noneMatch(event -> methods(event).contains("runContinuation"));
  }

  @VmTest
  void cpuTimeSamples(Run run) {
    assumeTrue(run.vm().version() >= 25);
    Recorded recorded = run.recording("cpuTimeSamples");
    List<RecordedEvent> samples = of("splitter", recorded.events("jdk.CPUTimeSample"));
    assertThat(samples.stream().mapToLong(event -> event.getDuration("samplingPeriod").toNanos()).sum())
        .isCloseTo(Long.parseLong(recorded.marks().getFirst()), withinPercentage(15));
    assertSplit(samples.stream().filter(event -> !event.getBoolean("failed") && !event.getBoolean("biased")).toList(), 20);
  }

  @VmTest
  void allocations(Run run) {
    Recorded recorded = run.recording("allocations");
    String[] truth = recorded.marks().getFirst().split(" ");
    long bytes = Long.parseLong(truth[0]);
    double seconds = Long.parseLong(truth[1]) / 1e9;

    if (recorded.knows("jdk.ObjectAllocationSample")) {
      List<RecordedEvent> samples = of("allocator", recorded.events("jdk.ObjectAllocationSample"));
      assertThat(sum(samples, "weight")).isCloseTo(bytes, withinPercentage(15));
      assertThat(samples).as("throttled").hasSizeBetween(30, (int) (300 * seconds) + 32);
    }

    List<RecordedEvent> inside = of("allocator", recorded.events("jdk.ObjectAllocationInNewTLAB"));
    List<RecordedEvent> outside = of("allocator", recorded.events("jdk.ObjectAllocationOutsideTLAB"));
    assertThat(sum(inside, "tlabSize") + sum(outside, "allocationSize")).isCloseTo(bytes, withinPercentage(15));
    assertThat(outside.getFirst().getLong("allocationSize")).isCloseTo(32 << 20, within(32L));
    assertThat(methods(outside.getFirst())).startsWith("allocateKnownBytes");
    Map<String, Long> byClass =
        inside.stream()
            .filter(event -> top(event).equals("allocate"))
            .collect(groupingBy(ProfilesTest::objectClass, summingLong(event -> event.getLong("tlabSize"))));
    assertThat(byClass).containsOnlyKeys("[J", "[I");
    assertThat(100.0 * byClass.get("[J") / (byClass.get("[J") + byClass.get("[I"))).isCloseTo(75, within(15.0));
  }

  @VmTest
  void oldObjects(Run run) {
    assertThat(of("leaker", run.recording("withoutPaths").events("jdk.OldObjectSample")))
        .hasSizeBetween(20, 256)
        .allMatch(event -> event.getValue("root") == null && event.getValue("object.referrer") == null)
        .allMatch(event -> methods(event).contains("leak"))
        .as("only what is alive")
        .noneMatch(event -> event.getClass("object.type").getName().equals("[C"));

    Recorded recorded = run.recording("oldObjects");
    List<RecordedEvent> payloads =
        of("leaker", recorded.events("jdk.OldObjectSample")).stream()
            .filter(event -> event.getValue("root") != null && event.getClass("object.type").getName().equals("[J"))
            .toList();
    assertThat(payloads).hasSizeGreaterThan(20);
    for (RecordedEvent event : payloads) {
      assertThat(event.getInt("arrayElements")).isEqualTo(62);
      assertThat(event.getInstant("allocationTime")).isBefore(event.getStartTime());
      assertThat(referrers(event))
          .as("not the shorter way through a weak reference")
          .startsWith("payload", "[]", "elementData Size: " + Profiles.LEAKS, "entries")
          .contains("registry Class Name: " + Profiles.class.getName());
    }

    assertThat(recorded.events("jdk.ObjectCount"))
        .filteredOn(event -> objectClass(event).equals(LEAK))
        .isNotEmpty()
        .allMatch(event -> event.getLong("count") == Profiles.LEAKS)
        .allMatch(event -> event.getLong("totalSize") == 16 * Profiles.LEAKS);
  }

  @VmTest
  void churn(Run run) {
    Recorded recorded = run.recording("churn");
    if (recorded.knows("jdk.ObjectAllocationSample")) {
      assertThat(of("brief", recorded.events("jdk.ObjectAllocationSample"))).isNotEmpty();
    }
    assertThat(recorded.events("jdk.ExecutionSample"))
        .flatMap(event -> event.getStackTrace().getFrames())
        .anyMatch(frame -> "unloaded".equals(frame.getMethod().getType().getClassLoader().getName()));
  }

  @VmTest
  @Needs(Trait.NO_RECORDER)
  void planted(Run run) throws Exception {
    Recorded recorded = run.recording("planted");
    Map<Class<?>, IResult> results = Rules.evaluate(recorded.file());
    assertThat(results).hasSizeGreaterThan(50);
    var hotMethod = results.get(MethodProfilingRule.class).getResult(MethodProfilingRule.MOST_INTERESTING_METHOD);
    assertThat(hotMethod.getMethodName()).isEqualTo("heavy");
    var lock = results.get(JavaBlockingRule.class).getResult(JavaBlockingRule.MOST_BLOCKED_CLASS);
    assertThat(lock.getTypeName()).isEqualTo("Planted$Ledger");

    assertThat(view("hot-methods", recorded)).containsPattern("-\\n\\S+Work.heavy\\(long\\) ");
    assertThat(view("allocation-by-class", recorded)).containsPattern("-\\n(long|int)\\[] ");
    assertThat(view("contention-by-site", recorded)).containsPattern("Planted.post\\(\\) +3 ");
    assertThat(view("gc", recorded)).containsPattern("Old Garbage Collection +[\\d.]+ .B +[\\d.]+ .B +[\\d.]+ .?s");
  }

  private static String view(String name, Recorded recorded) {
    var jfr = Jdks.home(25, "server").resolve("bin/jfr");
    return Child.tool(jfr, "view", "--width", 160, name, recorded.file()).assertExitCode(0).stdout();
  }

  private static void assertSplit(List<RecordedEvent> samples, double points) {
    Map<String, Long> counts = samples.stream().collect(groupingBy(ProfilesTest::top, counting()));
    assertThat(100.0 * counts.get("heavy") / samples.size()).as("%s", counts).isCloseTo(80, within(points));
    assertThat(100.0 * counts.get("light") / samples.size()).as("%s", counts).isCloseTo(20, within(points));
  }

  /** What refers to the object, what refers to that, and so on: each as a field's name and a description. */
  private static List<String> referrers(RecordedEvent event) {
    List<String> steps = new ArrayList<>();
    for (RecordedObject step = event.getValue("object.referrer"); step != null; step = step.getValue("object.referrer")) {
      String place = step.getValue("field") == null ? "[]" : step.getString("field.name");
      String description = step.getString("object.description");
      steps.add(description == null ? place : place + " " + description);
    }
    return steps;
  }

  private static List<RecordedEvent> of(String thread, List<RecordedEvent> events) {
    return events.stream().filter(event -> thread.equals(thread(event))).toList();
  }

  private static String thread(RecordedEvent event) {
    return event.getThread(event.hasField("sampledThread") ? "sampledThread" : "eventThread").getJavaName();
  }

  private static String top(RecordedEvent event) {
    return methods(event).getFirst();
  }

  private static String objectClass(RecordedEvent event) {
    return event.getClass("objectClass").getName();
  }

  private static long sum(List<RecordedEvent> events, String field) {
    return events.stream().mapToLong(event -> event.getLong(field)).sum();
  }
}
