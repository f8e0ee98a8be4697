import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Runs a {@code java} command line on Espresso, which is published without a launcher. */
public final class Espresso {
  // The modes of sun.launcher.LauncherHelper.
  private static final int CLASS_MODE = 1;
  private static final int JAR_MODE = 2;

  private static final String PATCH_JAVA_BASE = "--patch-module=java.base=";
  private static final Map<String, String> LIST_OPTIONS =
      Map.of(
          "--add-modules", "java.AddModules",
          "--add-exports", "java.AddExports",
          "--add-opens", "java.AddOpens",
          "--add-reads", "java.AddReads",
          "--enable-native-access", "java.EnableNativeAccess");

  private final Map<String, String> options = new HashMap<>();
  private final Deque<String> words;
  private int vmArguments;
  private int agents;
  private int mode = CLASS_MODE;
  private String program;

  private Espresso(List<String> commandLine) {
    words = new ArrayDeque<>(commandLine);
    options.put("java.Classpath", System.getenv().getOrDefault("CLASSPATH", "."));
    while (program == null) {
      take(next("a main class"));
    }
    String arguments = words.isEmpty() ? "" : " " + String.join(" ", words);
    options.put("java.Properties.sun.java.command", program + arguments);
  }

  public static void main(String[] commandLine) {
    try {
      System.exit(new Espresso(List.of(commandLine)).run());
    } catch (IllegalArgumentException e) {
      System.err.println("espresso: " + e.getMessage());
      System.exit(1);
    }
  }

  private String next(String expected) {
    if (words.isEmpty()) {
      throw new IllegalArgumentException("expected " + expected);
    }
    return words.remove();
  }

  private void take(String word) {
    switch (word) {
      case "-cp", "-classpath", "--class-path" -> options.put("java.Classpath", next("a class path"));
      case "-jar" -> {
        mode = JAR_MODE;
        program = next("a jar file");
        options.put("java.Classpath", program);
      }
      default -> {
        if (word.startsWith("-")) {
          takeVmArgument(LIST_OPTIONS.containsKey(word) ? word + "=" + next("a value for " + word) : word);
        } else {
          program = word;
        }
      }
    }
  }

  private void takeVmArgument(String word) {
    String[] parts = word.split("=", 2);
    String value = parts.length == 2 ? parts[1] : "";
    if (word.startsWith("--java.") || word.startsWith("--log.")) {
      options.put(parts[0].substring("--".length()), value);
      return;
    }
    options.put("java.VMArguments." + vmArguments++, word);
    if (LIST_OPTIONS.containsKey(parts[0])) {
      append(LIST_OPTIONS.get(parts[0]), value);
    } else if (parts[0].equals("-Djava.library.path")) {
      options.put("java.JavaLibraryPath", value);
    } else if (word.startsWith("-D")) {
      options.put("java.Properties." + parts[0].substring("-D".length()), value);
    } else if (word.startsWith("-javaagent:")) {
      options.put("java.JavaAgent." + agents++, word.substring("-javaagent:".length()));
      append("java.AddModules", "java.instrument");
    } else if (word.startsWith("-Xbootclasspath/a:")) {
      append("java.BootClasspathAppend", word.substring("-Xbootclasspath/a:".length()));
    } else if (word.startsWith(PATCH_JAVA_BASE)) { // the nearest that Espresso has
      append("java.BootClasspathPrepend", word.substring(PATCH_JAVA_BASE.length()));
    } else if (word.equals("-ea") || word.equals("-enableassertions")) {
      options.put("java.EnableAssertions", "true");
    } else if (word.equals("-esa") || word.equals("-enablesystemassertions")) {
      options.put("java.EnableSystemAssertions", "true");
    } else if (!word.startsWith("-X")) { // -X and -XX words only show among the guest's input arguments
      throw new IllegalArgumentException("unrecognized option " + word);
    }
  }

  private void append(String option, String value) {
    options.merge(option, value, (earlier, later) -> earlier + File.pathSeparator + later);
  }

  /** Lets SIGTERM run the guest's shutdown hooks. Espresso fails on a signal that the host handles. */
  private static void leaveSignalsToGuest() {
    for (String name : List.of("HUP", "INT", "TERM")) {
      Signal.handle(new Signal(name), SignalHandler.SIG_DFL);
    }
    // The guest's handler runs on a thread of the host, which Truffle ends by throwing.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) -> {
          if (!e.getClass().getSimpleName().equals("ExitException")) {
            e.printStackTrace();
          }
        });
  }

  private int run() {
    leaveSignalsToGuest();
    // Never closed: the process ends with the guest, whose daemon threads may still be in native code.
    Context context =
        Context.newBuilder("java")
            .allowAllAccess(true)
            .option("engine.WarnInterpreterOnly", "false")
            .option("log.java.level", "SEVERE")
            .option("java.ExitHost", "true")
            .option("java.EnableSignals", "true")
            .options(options)
            .build();
    Value guest = context.getBindings("java");
    int status = runMain(guest);
    try {
      context.eval("java", "<DestroyJavaVM>");
    } catch (PolyglotException e) {
      // It waits for the other threads and runs the shutdown hooks, and then always throws, often an internal error.
      if (e.isExit() && e.getExitStatus() != 0) {
        return e.getExitStatus();
      }
    }
    return status;
  }

  private int runMain(Value guest) {
    try {
      guest
          .getMember("sun.launcher.LauncherHelper")
          .invokeMember("checkAndLoadMain", true, mode, program)
          .getMember("static")
          .invokeMember("main/([Ljava/lang/String;)V", (Object) words.toArray(new String[0]));
      return 0;
    } catch (PolyglotException e) {
      if (e.isExit()) {
        return e.getExitStatus();
      }
      if (e.isInternalError()) {
        throw e;
      }
      Value thread = guest.getMember("java.lang.Thread").invokeMember("currentThread");
      thread.invokeMember("getUncaughtExceptionHandler").invokeMember("uncaughtException", thread, e.getGuestObject());
      return 1;
    }
  }
}
