package jfrnative.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts Espresso through scripts/espresso. */
final class Espresso {
  private static boolean fetched;

  private Espresso() {}

  /** The first call fetches it, so that no test spends its patience on that. */
  static synchronized List<String> command(Path guest) {
    List<String> command =
        List.of(
            "env",
            "JFRNATIVE_BUILD=" + Product.BUILD,
            "ESPRESSO_HOST=" + Jdks.home(25, "server"),
            "ESPRESSO_GUEST=" + guest,
            Path.of("../scripts/espresso").toAbsolutePath().toString());
    if (!fetched) {
      Child.tool(Stream.concat(command.stream(), Stream.of("--fetch")).toArray()).assertExitCode(0);
      fetched = true;
    }
    return command;
  }
}
