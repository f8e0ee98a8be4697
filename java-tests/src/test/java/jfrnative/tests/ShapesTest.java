package jfrnative.tests;

import static jfrnative.readers.Recorded.methods;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.VmTest;
import jfrnative.programs.Shapes;
import jfrnative.readers.Recorded;

class ShapesTest extends ProgramTest {
  @Override
  protected Run run(Launch launch) {
    return launch.run(Shapes.class);
  }

  @VmTest
  void membersAreThoseOfHotSpot(Run run) {
    String state = run.vm().version() < 21 ? "eventHandler" : "eventConfiguration";
    assertThat(run.stdout().lines())
        .contains("members [] [begin, commit, duration, end, " + state + ", isEnabled, shouldCommit, startTime]");
  }

  @VmTest
  void loadedBeforeTheRecorder(Run run) {
    RecordedClass catalogue = assertCatalogue(run.recording("loadedBeforeTheRecorder"));
    assertThat(catalogue.getClassLoader().getName()).isEqualTo("app");
  }

  @VmTest
  void loadedDuringARecordingAndUnloaded(Run run) {
    RecordedClass catalogue = assertCatalogue(run.recording("loadedDuringARecordingAndUnloaded"));
    assertThat(catalogue.getClassLoader().getName()).isEqualTo("plug-in");
    assertThat(catalogue.getClassLoader().getType().getName()).isEqualTo("java.net.URLClassLoader");
  }

  @VmTest
  void inANamedModule(Run run) {
    RecordedClass catalogue = assertCatalogue(run.recording("inANamedModule"));
    assertThat(catalogue.getString("package.name")).isEqualTo("jfrnative/programs/shapes");
    assertThat(catalogue.getString("package.module.name")).isEqualTo("test.shapes");
  }

  @VmTest
  void definedByManyLoaders(Run run) {
    Recorded recorded = run.recording("definedByManyLoaders");
    assertThat(recorded.marks()).containsExactly("copy 0", "copy 100", "copy 200", "copy 300");
    assertThat(recorded.events("test.Mark")).map(event -> event.getEventType().getId()).doesNotHaveDuplicates();
  }

  @VmTest
  void madeByEventFactory(Run run) {
    RecordedEvent event = run.recording("madeByEventFactory").only("test.Dynamic");
    assertThat(event.getString("text")).isEqualTo("made at run time");
    assertThat(event.getLong("number")).isEqualTo(42);
    assertThat(methods(event)).startsWith("factory");
  }

  @VmTest
  void unregisteredAndRegisteredAgain(Run run) {
    assertThat(run.recording("unregisteredAndRegisteredAgain").marks()).containsExactly("first", "again");
  }

  /** Returns the class that committed the events. */
  private static RecordedClass assertCatalogue(Recorded recorded) {
    assertThat(recorded.events().stream().map(event -> event.getEventType().getName()))
        .containsExactlyInAnyOrder(
            "test.Child",
            "test.Parent",
            "test.Inner",
            "test.Local",
            "test.Generic",
            "test.Initialised",
            "test.RegisteredAgain",
            "test.SelfCommitting",
            "test.RegisteredByHand");
    RecordedEvent child = recorded.only("test.Child");
    assertThat(child.getFields())
        .map(ValueDescriptor::getName)
        .containsExactlyInAnyOrder("startTime", "duration", "eventThread", "stackTrace", "inherited", "middle", "own");
    assertThat(Stream.of("inherited", "middle", "own").map(child::getInt)).containsExactly(1, 2, 3);
    assertThat(recorded.only("test.Generic").getString("text")).isEqualTo("generic");
    assertThat(recorded.only("test.Initialised").getInt("value")).isEqualTo(11_111);
    assertThat(methods(recorded.only("test.SelfCommitting"))).startsWith("commitFromWithin", "run");
    RecordedEvent byHand = recorded.only("test.RegisteredByHand");
    assertThat(byHand.getBoolean("registered")).isTrue();
    return byHand.getStackTrace().getFrames().getFirst().getMethod().getType();
  }
}
