package jfrnative.harness;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds or installs JDKs through scripts/jdk. */
public final class Jdks {
  private static final int UNAVAILABLE = 2;
  private static final Map<String, Run> ANSWERS = new ConcurrentHashMap<>();

  private Jdks() {}

  /** Skips the calling test if the JDK cannot be had, except in CI, where that fails it. */
  public static Path home(int version, String engine) {
    String script = Path.of("../scripts/jdk").toAbsolutePath().toString();
    Run answer =
        ANSWERS.computeIfAbsent(engine + version, key -> Child.tool(script, Integer.toString(version), engine));
    assumeFalse(answer.exitCode() == UNAVAILABLE && !"true".equals(System.getenv("CI")), answer.stderr());
    return Path.of(answer.assertExitCode(0).stdout().strip());
  }
}
