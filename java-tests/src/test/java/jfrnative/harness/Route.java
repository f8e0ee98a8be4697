package jfrnative.harness;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A way to attach the recorder to a VM. */
public enum Route {
  LAUNCHER(Trait.JFRNATIVE, Trait.JAVA_OPTIONS) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      return concat(List.of(Product.COMMAND.toString(), "run", "--"), concat(java, recorderOptions), arguments);
    }
  },

  AGENT_PATH(Trait.JFRNATIVE) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      String options = recorderOptions.isEmpty() ? "" : "=" + oneString(recorderOptions);
      return concat(java, List.of("-agentpath:" + Product.LIBRARY + options), arguments);
    }
  },

  /** HotSpot's own recorder: the reference, to see whether a test expects the right thing. */
  BUILT_IN(Trait.JAVA_OPTIONS) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      return concat(java, recorderOptions, arguments);
    }
  };

  final Set<Trait> traits;

  Route(Trait... traits) {
    this.traits = Set.of(traits);
  }

  /**
   * @param java the executable and the flags that choose its VM
   * @param recorderOptions words such as -XX:StartFlightRecording
   * @param arguments further flags, the main class and its arguments
   */
  abstract List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments);

  private static String oneString(List<String> words) {
    return words.stream().map(word -> word.contains(" ") ? "'" + word + "'" : word).collect(joining(" "));
  }

  @SafeVarargs
  private static List<String> concat(List<String>... parts) {
    Stream<String> words = Stream.empty();
    for (List<String> part : parts) {
      words = Stream.concat(words, part.stream());
    }
    return words.toList();
  }
}
