package jfrnative.tests;

import static jfrnative.harness.Fixtures.eventClass;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jfrnative.harness.Launch;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.programs.Ending;
import jfrnative.programs.Hello;
import jfrnative.programs.Loading;
import jfrnative.programs.Mark;
import jfrnative.programs.Packaged;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** What is particular to one way to attach. Above all, an empty recording is never silent. */
class AttachingTest {
  private static final String START = "-XX:StartFlightRecording:filename=a.jfr,settings=none";
  private static final String NO_LIBRARY_PATH = "-Djava.library.path=nowhere";

  private String name;

  @BeforeEach
  void takeName(TestInfo test) {
    name = "AttachingTest." + test.getTestMethod().orElseThrow().getName();
  }

  @Test
  void eventClassLoadedBeforeTheLibrary() throws IOException {
    Run run = markAfter("library17", Mark.class.getName());
    assertThat(run.problems()).singleElement().asString().contains("in use before", "names no event class");
    assertThat(run.files("*.jfr")).isEmpty();

    Run stock = markAfter("library25", Mark.class.getName());
    assertThat(stock.problems()).singleElement().asString().contains("in use before", "jfrnative run");
  }

  @Test
  void eventClassOfTheJdkLoadedBeforeTheLibrary() throws IOException {
    Run run = markAfter("library17", "jdk.internal.event.X509CertificateEvent");
    assertThat(run.problems()).singleElement().asString().contains("X509CertificateEvent was not rewritten");
    assertThat(run.recording("a").marks()).containsExactly("main");
  }

  @Test
  void recorderUsedBeforeTheLibrary() throws IOException {
    for (String vm : new String[] {"library17", "library25"}) {
      Run run = markAfter(vm, "jdk.jfr.internal.JVMSupport");
      assertThat(run.problems()).as("%s", run).singleElement().asString().contains("in use before", "load it first");
    }
  }

  @Test
  void eventClassThatNoHookSees() throws IOException {
    Launch launch = Launch.on("prepared17", name).recorder(START);
    launch.flags("-Xbootclasspath/a:" + eventClass(launch.file("boot"), "OnBootPath", "boot"));
    Run run = launch.run(Packaged.class, "OnBootPath", "OnBootPath").assertExitCode(0);
    assertThat(run.problems()).singleElement().asString().contains("OnBootPath was not rewritten", "-javaagent");
    assertThat(launch.flags("-Dregister=true").run(Packaged.class, "OnBootPath").problems()).isEqualTo(run.problems());
  }

  @Test
  void exceptionsThatNothingCountsAreMissing() throws IOException {
    Launch launch = Launch.on("prepared17", name);
    launch.recorder(START + ",+jdk.ExceptionStatistics#enabled=true,+jdk.ExceptionStatistics#period=endChunk");
    Run run = launch.run(Hello.class).assertClean();
    assertThat(run.recording("a").values("jdk.ExceptionStatistics", "throwables")).containsOnly(Long.MIN_VALUE);
  }

  @Test
  void vmWithNoHookAtAll() throws IOException {
    Launch launch = Launch.on("espresso17", name).environment("ESPRESSO_AGENT", "no").recorder(START);
    launch.flags("-Djava.library.path=" + Product.LIBRARY.getParent());
    Run run = launch.run(Loading.class, Ending.class.getName(), Ending.Way.RETURN).assertExitCode(0);
    assertThat(run.problems()).singleElement().asString().contains("Mark was not rewritten", "jfrnative prepare");
    assertThat(run.recording("a").marks()).isEmpty();
  }

  @Test
  void agentJarBringsTheLibraryAndLeavesNothing() throws IOException {
    Run run = mark(Launch.on("agentjar17", name).flags(NO_LIBRARY_PATH)).assertClean();
    assertThat(run.recording("a").marks()).containsExactly("main");
    assertThat(run.file("tmp")).isEmptyDirectory();
  }

  @Test
  void agentJarServesAsAPlainDependency() throws IOException {
    Launch launch = Launch.on("library17", name);
    Run run = mark(launch.flags(NO_LIBRARY_PATH, "-cp", Launch.PROGRAMS + ":" + Product.AGENT_JAR)).assertClean();
    assertThat(run.recording("a").marks()).containsExactly("main");
  }

  @Test
  void agentJarPrefersTheLibraryPath() throws IOException {
    Launch launch = Launch.on("agentjar25", name).write("lib/libjfrnative.so", "damaged");
    Run run = launch.flags("-Djava.library.path=lib").run(Hello.class).assertExitCode(1);
    assertThat(run.problems()).singleElement().asString().contains("lib/libjfrnative.so");
  }

  @Test
  void agentJarWithNowhereToExtract() throws IOException {
    Launch launch = Launch.on("agentjar17", name).write("a-file", "");
    Run run = launch.flags(NO_LIBRARY_PATH, "-Djava.io.tmpdir=a-file").run(Hello.class).assertExitCode(1);
    assertThat(run.problems()).singleElement().asString().contains("a-file", "-Djava.library.path");
  }

  @Test
  void secondCopyOfTheLibraryDefersToTheFirst() throws IOException {
    Launch launch = Launch.on("zero17", name);
    Path jar = Files.copy(Product.AGENT_JAR, launch.file("agent.jar"));
    String options = "-XX:StartFlightRecording:filename=b.jfr,settings=none";
    Run run = mark(launch.flags("-javaagent:" + jar + "=" + options, NO_LIBRARY_PATH)).assertClean();
    assertThat(run.recording("a").marks()).containsExactly("main");
    assertThat(run.recording("b").marks()).containsExactly("main");
  }

  private Run markAfter(String vm, String firstClass) throws IOException {
    return mark(Launch.on(vm, name).flags("-D" + Loading.FIRST_CLASS + "=" + firstClass)).assertExitCode(0);
  }

  private static Run mark(Launch launch) {
    return launch.recorder(START).run(Ending.class, Ending.Way.RETURN);
  }
}
