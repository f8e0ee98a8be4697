package jfrnative.harness;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jfrnative.programs.Loading;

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

  AGENT_JAR(Trait.JFRNATIVE) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      List<String> flags = List.of("-javaagent:" + Product.AGENT_JAR, LIBRARY_PATH, property(recorderOptions));
      return concat(java, flags, arguments);
    }
  },

  LOAD_LIBRARY(Trait.JFRNATIVE) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      List<String> variable = List.of("env", "JFRNATIVE_OPTIONS=" + oneString(recorderOptions));
      return concat(variable, java, List.of(LIBRARY_PATH), arguments);
    }

    @Override
    public List<String> program(Class<?> main) {
      return List.of(Loading.class.getName(), main.getName());
    }
  },

  PREPARED(Trait.JFRNATIVE) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      return concat(java, List.of(Prepared.flag(java), property(recorderOptions)), arguments);
    }
  },

  /** The command brings jfrnative: scripts/espresso, which adds the agent jar, or a native image. */
  INCLUDED(Trait.JFRNATIVE) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      return concat(java, recorderOptions, arguments);
    }
  },

  /** HotSpot's own recorder: the reference, to see whether a test expects the right thing. */
  BUILT_IN(Trait.JAVA_OPTIONS) {
    @Override
    List<String> command(List<String> java, List<String> recorderOptions, List<String> arguments) {
      return concat(java, recorderOptions, arguments);
    }
  };

  private static final String LIBRARY_PATH = "-Djava.library.path=" + Product.LIBRARY.getParent();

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

  /** The words that start this program. */
  public List<String> program(Class<?> main) {
    return List.of(main.getName());
  }

  private static String property(List<String> words) {
    return "-Djfrnative.options=" + oneString(words);
  }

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
