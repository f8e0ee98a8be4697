package jfrnative.harness;

import java.nio.file.Path;
import java.util.List;

/**
 * A VM under test, and the way in which the recorder is attached to it.
 *
 * @param version the JDK's feature version
 * @param engine the VM within that JDK: "server" or "zero"
 * @param recorderOptions given to the recorder in every launch
 */
public record Vm(String name, int version, String engine, Route route, List<String> recorderOptions) {
  public Vm(String name, int version, String engine, Route route, String... recorderOptions) {
    this(name, version, engine, route, List.of(recorderOptions));
  }

  public boolean has(Trait trait) {
    return switch (trait) {
      case COMPILERS -> engine.equals("server");
      case NO_RECORDER -> !engine.equals("server");
      case STREAMING -> version >= 14;
      case VIRTUAL_THREADS -> version >= 21;
      case VM_CALLBACKS -> recorderOptions.stream().noneMatch(option -> option.contains("host=jni"));
      case METHOD_TRACING -> version >= 25;
      default -> route.traits.contains(trait);
    };
  }

  /** A program in the JDK's bin folder. */
  public Path tool(String tool) {
    return Jdks.home(version, engine).resolve("bin").resolve(tool);
  }

  List<String> java() {
    return List.of(tool("java").toString(), "-" + engine);
  }

  @Override
  public String toString() {
    return name;
  }
}
