package jfrnative.tests;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.ExactStacks;
import jfrnative.programs.StackProbe;

/**
 * Compares recorded stacks with StackWalker's, frame by frame. JVMTI cannot tell how a frame runs, so the frame types
 * show that each stack came from our own walker.
 */
class ExactStacksTest extends ProgramTest {
  private static final int DEPTH = 64;
  private static final String CONTINUATION_ENTRY = "jdk.internal.vm.Continuation.enterSpecial native";
  private static final String GUEST =
      """
      public class Guest implements jfrnative.programs.ExactStacks.Route {
        public void follow(int path, boolean record) {
          if ((path & 1) == 0) inner(record);
          else inner(record);
        }
        private void inner(boolean record) {
          jfrnative.programs.StackProbe.probe(record);
        }
      }
      """;

  @Override
  protected Run run(Launch launch) throws IOException {
    compileGuests(launch);
    writeAgent(launch);
    if (launch.vm().has(Trait.COMPILERS)) {
      launch.flags(
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=dontinline,*StackProbe::probe",
          "-XX:CompileCommand=dontinline,*ExactStacks::runApart",
          "-XX:CompileCommand=BackgroundCompilation,*ExactStacks*::*,false",
          "-XX:CompileCommand=BackgroundCompilation,Guest::*,false");
    }
    if (launch.vm().version() == 11) {
      launch.flags("-Xbatch"); // it takes no such command for single methods
    }
    return launch.flags("-javaagent:agent.jar").run(ExactStacks.class);
  }

  @VmTest
  void recompilation(Run run) {
    assertExactInEveryTier(run, "recompilation", "descend");
  }

  @VmTest
  void depthLimit(Run run) {
    assertThat(exactProbes(run, "depthLimit")).map(probe -> probe.getStackTrace().isTruncated()).contains(true, false);
  }

  @VmTest
  void deoptimisation(Run run) {
    assertExactInEveryTier(run, "deoptimisation", "wind");
  }

  @VmTest
  void nativeFrames(Run run) {
    assertThat(types(exactProbes(run, "nativeFrames"), "forName0")).containsExactly("Native");
  }

  @VmTest
  void classUnloading(Run run) {
    assertExactInEveryTier(run, "classUnloading", "inner");
  }

  /** HotSpot's own recorder keeps the old lines. */
  @VmTest
  @Needs(Trait.JFRNATIVE)
  void redefinition(Run run) {
    assertExactInEveryTier(run, "redefinition", "inner");
  }

  @VmTest
  @Needs(Trait.VIRTUAL_THREADS)
  void virtualThreads(Run run) {
    assertExactInEveryTier(run, "virtualThreads", "suspend");
  }

  @VmTest
  void hiddenMethodsAreMarked(Run run) {
    List<RecordedMethod> methods = frames(exactProbes(run, "nativeFrames")).map(RecordedFrame::getMethod).toList();
    assertThat(methods)
        .filteredOn(method -> method.getType().getName().contains("LambdaForm$"))
        .isNotEmpty()
        .allMatch(RecordedMethod::isHidden);
    assertThat(methods).filteredOn(method -> method.getName().equals("descend")).noneMatch(RecordedMethod::isHidden);
  }

  private static void assertExactInEveryTier(Run run, String scenario, String method) {
    List<RecordedEvent> probes = exactProbes(run, scenario);
    assertThat(types(probes, method)).contains("Interpreted");
    if (run.vm().has(Trait.COMPILERS)) {
      assertThat(types(probes, method)).contains("Inlined");
      assertThat(frames(probes).map(RecordedFrame::getType)).contains("JIT compiled");
    }
  }

  private static List<RecordedEvent> exactProbes(Run run, String scenario) {
    List<RecordedEvent> probes = run.recording(scenario).events(StackProbe.NAME);
    assertThat(probes).isNotEmpty();
    for (RecordedEvent probe : probes) {
      List<String> expected = new ArrayList<>(probe.getString("callers").lines().toList());
      if (scenario.equals("virtualThreads")) {
        expected.add(CONTINUATION_ENTRY);
      }
      List<RecordedFrame> frames = probe.getStackTrace().getFrames();
      assertThat(frames.getFirst().getMethod().getName()).isEqualTo("probe");
      assertThat(frames.stream().skip(1).map(ExactStacksTest::describe).toList())
          .isEqualTo(expected.stream().limit(DEPTH - 1).toList());
      assertThat(probe.getStackTrace().isTruncated()).isEqualTo(expected.size() >= DEPTH);
      assertThat(frames).map(RecordedFrame::getType).isSubsetOf("Interpreted", "JIT compiled", "Inlined", "Native");
    }
    return probes;
  }

  private static String describe(RecordedFrame frame) {
    RecordedMethod method = frame.getMethod();
    return StackProbe.describe(
        method.getType().getName(),
        method.getName(),
        frame.getType().equals("Native"),
        frame.getLineNumber(),
        frame.getBytecodeIndex());
  }

  private static Stream<RecordedFrame> frames(List<RecordedEvent> probes) {
    return probes.stream().flatMap(probe -> probe.getStackTrace().getFrames().stream());
  }

  private static Set<String> types(List<RecordedEvent> probes, String method) {
    return frames(probes)
        .filter(frame -> frame.getMethod().getName().equals(method))
        .map(RecordedFrame::getType)
        .collect(toSet());
  }

  private static void compileGuests(Launch launch) throws IOException {
    for (int version = 0; version < ExactStacks.GUEST_VERSIONS; version++) {
      String source = "guest" + version + "/Guest.java";
      launch.write(source, "\n".repeat(100 * version) + GUEST);
      String[] arguments = {"--release", "11", "-cp", Launch.PROGRAMS.toString(), launch.file(source).toString()};
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    }
  }

  private static void writeAgent(Launch launch) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", ExactStacks.class.getName());
    attributes.putValue("Can-Redefine-Classes", "true");
    new JarOutputStream(Files.newOutputStream(launch.file("agent.jar")), manifest).close();
  }
}
