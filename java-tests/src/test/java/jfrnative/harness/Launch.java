package jfrnative.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prepares one start of a VM, in an empty working folder under target/runs that stays for diagnosis. */
public final class Launch {
  public static final Path PROGRAMS = Path.of("target/classes").toAbsolutePath();

  private final Vm vm;
  private final String name;
  private final Path directory;
  private final List<String> recorderOptions = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();

  Launch(Vm vm, String name) throws IOException {
    this.vm = vm;
    this.name = name;
    directory = Path.of("target/runs", vm.name(), name).toAbsolutePath();
    if (Files.exists(directory)) {
      try (Stream<Path> files = Files.walk(directory)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    recorderOptions.addAll(vm.recorderOptions());
    flags("-Djava.io.tmpdir=" + Files.createDirectories(file("tmp")));
    if (!vm.has(Trait.NATIVE_IMAGE)) {
      flags("-cp", PROGRAMS.toString());
    }
    if (vm.version() >= 24 && (vm.route() == Route.AGENT_JAR || vm.route() == Route.LOAD_LIBRARY)) {
      flags("--enable-native-access=ALL-UNNAMED");
    }
    if (Boolean.getBoolean("checkJni")) {
      flags("-Xcheck:jni");
    }
  }

  /** For a test of one particular VM, which runs whatever VMs are selected. */
  public static Launch on(String vm, String name) throws IOException {
    return new Launch(Vms.named(vm), name);
  }

  public Vm vm() {
    return vm;
  }

  /** A fresh launch of the same VM, for a test that needs several. */
  public Launch another(String suffix) throws IOException {
    return new Launch(vm, name + "." + suffix);
  }

  /** A fresh launch of the same VM with HotSpot's own recorder. */
  public Launch builtIn() throws IOException {
    return new Launch(new Vm(vm.name(), vm.version(), vm.engine(), Route.BUILT_IN), name + ".builtin");
  }

  /** Words such as -XX:StartFlightRecording, which each route delivers in its own way. */
  public Launch recorder(String... options) {
    recorderOptions.addAll(List.of(options));
    return this;
  }

  public Launch flags(String... words) {
    flags.addAll(List.of(words));
    return this;
  }

  public Launch environment(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  /** Preloads native-tests/faults, which the program controls through its class Faults. */
  public Launch withFaults() {
    String library = Product.BUILD.resolve("lib/libfaults.so").normalize().toString();
    environment.merge("LD_PRELOAD", library, (earlier, ours) -> earlier + ":" + ours);
    return flags("-Dfaults=" + library);
  }

  public Path file(String relative) {
    return directory.resolve(relative);
  }

  public Launch write(String relative, String content) throws IOException {
    Files.createDirectories(file(relative).getParent());
    Files.writeString(file(relative), content);
    return this;
  }

  public Child start(Class<?> program, Object... arguments) {
    List<String> words = new ArrayList<>(flags);
    if (vm.has(Trait.NATIVE_IMAGE)) {
      words.removeIf(word -> word.startsWith("--add-exports=")); // they are for its builder
    }
    words.addAll(vm.route().program(program));
    Stream.of(arguments).map(String::valueOf).forEach(words::add);
    return new Child(vm, vm.route().command(vm.java(), recorderOptions, words), environment, directory);
  }

  public Run run(Class<?> program, Object... arguments) {
    try (Child child = start(program, arguments)) {
      return child.finish();
    }
  }
}
