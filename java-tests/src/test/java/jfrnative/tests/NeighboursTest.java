package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Ending;
import jfrnative.programs.Mark;
import jfrnative.readers.Recorded;

/** Other agents in the same VM, and ourselves a second time. */
@Needs(Trait.JFRNATIVE)
class NeighboursTest {
  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void libraryIsLoadedTwiceAndFromACopy(Launch launch) throws Exception {
    Path copy = Files.copy(Product.LIBRARY, launch.file("libcopy.so"));
    String second = "=-XX:StartFlightRecording=filename=second.jfr";
    Run run = record(launch.flags("-agentpath:" + Product.LIBRARY, "-agentpath:" + copy + second));
    assertThat(run.assertNoWarnings().recording("second").marks()).containsExactly("main");
  }

  /** JDK 11's jdk.jfr cannot read the dynamic constant that JaCoCo adds. */
  @VmTest
  @Needs(Trait.STREAMING)
  void jacocoCoversAnEventClass(Launch launch) {
    Run run = record(launch.flags("-javaagent:" + jar("org.jacoco.agent") + "=output=file,includes=jfrnative.*"));
    assertThat(run.assertNoWarnings().file("jacoco.exec"))
        .binaryContent()
        .containsSequence(Mark.class.getName().replace('.', '/').getBytes());
  }

  /** An interpreter takes minutes to start this agent. */
  @VmTest
  @Needs({Trait.COMPILERS, Trait.STREAMING})
  void openTelemetryStreamsBesideARecording(Launch launch) {
    launch.flags("-javaagent:" + jar("opentelemetry-javaagent"), "-XX:TieredStopAtLevel=1");
    Stream.of("traces", "metrics", "logs").forEach(kind -> launch.flags("-Dotel." + kind + ".exporter=none"));
    // These would ask the network where the machine is.
    Stream.of("aws", "azure", "gcp").forEach(cloud -> launch.flags("-Dotel.resource.providers." + cloud + ".enabled=false"));
    Run run = record(launch.flags("-Dotel.instrumentation.runtime-telemetry.experimental.jfr-metrics.included=*"));
    assertThat(run.problems()).isEmpty();
    assertThat(run.stderr()).contains("opentelemetry-javaagent - version").doesNotContain("ERROR");
    assertThat(run.recording("exit").values("jdk.ActiveRecording", "id")).as("its stream and ours").contains(1L, 2L);
  }

  private static Run record(Launch launch) {
    launch.recorder("-XX:StartFlightRecording=filename=exit.jfr");
    Run run = launch.run(Ending.class, Ending.Way.EXIT).assertExitCode(Ending.EXIT_CODE);
    assertThat(Recorded.methods(run.recording("exit").mark("main"))).startsWith("mark", "descend");
    return run;
  }

  private static String jar(String artifact) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(path -> Path.of(path).getFileName().toString().startsWith(artifact))
        .findFirst()
        .orElseThrow();
  }
}
