package jfrnative.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import jfrnative.programs.Scenarios;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/**
 * Tests that share one launch for each VM, because starting jdk.jfr takes seconds on an interpreter. A test fails
 * before its body runs if the program's scenario of the same name failed.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ProgramTest {
  private final Map<Vm, Run> runs = new HashMap<>();

  /** Runs the program to its end. */
  protected abstract Run run(Launch launch) throws Exception;

  @VmTest
  protected void endsCleanly(Run run) {
    run.assertClean();
    assertThat(run.files("*" + Scenarios.OUTCOME))
        .as("every scenario has a test")
        .map(file -> file.getFileName().toString().replace(Scenarios.OUTCOME, ""))
        .isSubsetOf(Stream.of(getClass().getDeclaredMethods()).map(Method::getName).toList());
  }

  @AfterAll
  protected void releaseRecordings() {
    runs.clear();
  }

  final Run runFor(Vm vm, String test) throws Exception {
    if (!runs.containsKey(vm)) {
      runs.put(vm, run(new Launch(vm, getClass().getSimpleName())));
    }
    Run run = runs.get(vm);
    assertScenarioPassed(run, test);
    return run;
  }

  private static void assertScenarioPassed(Run run, String scenario) throws IOException {
    var outcome = run.file(scenario + Scenarios.OUTCOME);
    if (!Files.exists(outcome)) {
      run.assertExitCode(0);
    } else if (Files.size(outcome) > 0) {
      fail("On " + run.vm() + ": " + Files.readString(outcome));
    }
  }
}
