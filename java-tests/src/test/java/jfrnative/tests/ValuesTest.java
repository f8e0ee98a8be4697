package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedThread;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Mark;
import jfrnative.programs.Values;
import jfrnative.readers.Recorded;

class ValuesTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.run(Values.class);
  }

  @VmTest
  void primitives(Run run) {
    assertThat(run.recording("primitives").events("test.Primitives"))
        .map(event -> tuple(Stream.of("z", "b", "c", "s", "i", "j", "f", "d").map(event::<Object>getValue).toArray()))
        .containsExactly(
            tuple(false, Byte.MIN_VALUE, '\0', Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, -0f, Double.NaN),
            tuple(true, Byte.MAX_VALUE, '\uffff', Short.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE, 1.5f, 1e300));
  }

  @VmTest
  void strings(Run run) {
    assertThat(run.recording("strings").marks())
        .containsExactlyElementsOf(Values.STRINGS.stream().flatMap(text -> Stream.of(text, text, text)).toList());
  }

  @VmTest
  void hugeEvent(Run run) {
    List<String> marks = run.recording("hugeEvent").marks();
    assertThat(marks.stream().map(text -> text.equals(Values.HUGE) ? "the huge one" : text))
        .containsExactly("before", "the huge one", "after");
  }

  @VmTest
  void classes(Run run) {
    List<RecordedClass> types =
        run.recording("classes").events("test.References").stream().map(event -> event.getClass("type")).toList();
    assertThat(types.stream().map(type -> type == null ? null : type.getName()))
        .containsExactlyElementsOf(Values.CLASSES.stream().map(type -> type == null ? null : type.getName()).toList());
    RecordedClass string = types.get(Values.CLASSES.indexOf(String.class));
    assertThat(string.getString("package.module.name")).isEqualTo("java.base");
    assertThat(string.getClassLoader().getName()).isEqualTo("bootstrap");
    assertThat(string.getModifiers() & String.class.getModifiers()).isEqualTo(String.class.getModifiers());
  }

  @VmTest
  void threads(Run run) {
    Recorded recorded = run.recording("threads");
    List<RecordedThread> named = recorded.events("test.References").stream().map(e -> e.getThread("thread")).toList();
    assertThat(named.stream().map(thread -> thread == null ? null : thread.getJavaName()))
        .containsExactly("main", "never commits", null);
    assertThat(named.get(1).getThreadGroup().getName()).isEqualTo("idlers");
    assertThat(named.get(1).getThreadGroup().getParent().getName()).isEqualTo("main");

    List<RecordedThread> committers =
        List.of(named.getFirst(), recorded.mark("first twin").getThread(), recorded.mark("second twin").getThread());
    assertThat(committers).map(RecordedThread::getJavaThreadId).doesNotHaveDuplicates().allMatch(id -> id > 0);
    assertThat(committers).map(RecordedThread::getOSThreadId).doesNotHaveDuplicates().allMatch(id -> id > 0);
  }

  /** HotSpot writes these names in modified UTF-8, which readers garble. */
  @VmTest
  @Needs(Trait.JFRNATIVE)
  void oddNames(Run run) {
    RecordedEvent event = run.recording("oddNames").mark("odd");
    assertThat(event.getThread().getJavaName()).isEqualTo(Values.ODD_NAME);
    assertThat(methods(event)).startsWith("mark", Values.ODD_NAME);
  }

  @VmTest
  void times(Run run) {
    RecordedEvent event = run.recording("times").only(Mark.NAME);
    List<Instant> bounds = Stream.of(event.getString("text").split(" ")).map(Instant::parse).toList();
    Duration clockError = Duration.ofMillis(50);
    assertThat(event.getStartTime()).isAfter(bounds.getFirst().minus(clockError));
    assertThat(event.getEndTime()).isBefore(bounds.get(1).plus(clockError));
    assertThat(event.getDuration()).isGreaterThan(Duration.ofMillis(99));
  }

  @VmTest
  void stacks(Run run) {
    Recorded recorded = run.recording("stacks");
    RecordedEvent shallow = recorded.mark("shallow");
    assertThat(methods(shallow)).startsWith("mark", "recurse", "recurse", "recurse").endsWith("run");
    assertThat(shallow.getStackTrace().isTruncated()).isFalse();

    RecordedEvent deep = recorded.mark("deep");
    assertThat(methods(deep)).hasSize(Values.STACK_DEPTH).startsWith("mark").endsWith("recurse");
    assertThat(deep.getStackTrace().isTruncated()).isTrue();

    assertThat(callerLine(recorded.mark("next line"))).isEqualTo(callerLine(recorded.mark("one line")) + 1);
    assertThat(recorded.mark("below a native method").getStackTrace().getFrames())
        .filteredOn(frame -> frame.getMethod().getName().equals("forName0"))
        .map(RecordedFrame::getType)
        .isEqualTo(run.vm().has(Trait.NATIVE_IMAGE) ? List.of() : List.of("Native")); // its builder resolves the call
  }

  private static int callerLine(RecordedEvent event) {
    return event.getStackTrace().getFrames().get(1).getLineNumber();
  }
}
