package jfrnative.harness;

import java.nio.file.Path;
import java.util.List;
import jfrnative.programs.image.Imaged;

/**
 * A VM under test, and the way in which the recorder is attached to it.
 *
 * @param version the JDK's feature version
 * @param engine the VM within that JDK: "server" or "zero"; or one of the constants, with that JDK's classes
 * @param recorderOptions given to the recorder in every launch
 */
public record Vm(String name, int version, String engine, Route route, List<String> recorderOptions) {
  static final String ESPRESSO = "espresso";
  static final String IMAGE = "image";

  public Vm(String name, int version, String engine, Route route, String... recorderOptions) {
    this(name, version, engine, route, List.of(recorderOptions));
  }

  public boolean has(Trait trait) {
    return switch (trait) {
      case COMPILERS -> engine.equals("server");
      case NO_RECORDER -> !engine.equals("server");
      case STREAMING -> version >= 14;
      case VIRTUAL_THREADS -> version >= 21;
      case HOTSPOT -> !engine.equals(ESPRESSO) && !engine.equals(IMAGE);
      case NATIVE_IMAGE -> engine.equals(IMAGE);
      case VM_CALLBACKS ->
          has(Trait.HOTSPOT) && recorderOptions.stream().noneMatch(option -> option.contains("host=jni"));
      case METHOD_TRACING -> version >= 25;
      default -> route.traits.contains(trait);
    };
  }

  /** A program in the JDK's bin folder. */
  public Path tool(String tool) {
    return home().resolve("bin").resolve(tool);
  }

  /** The main class and the arguments that start a program, as the VM reports them. */
  public String command(Class<?> program) {
    return (has(Trait.NATIVE_IMAGE) ? Imaged.class.getName() + " " : "") + String.join(" ", route.program(program));
  }

  List<String> java() {
    return switch (engine) {
      case ESPRESSO -> Espresso.command(home());
      case IMAGE -> List.of(Product.IMAGE.toString());
      default -> List.of(tool("java").toString(), "-" + engine);
    };
  }

  private Path home() {
    return Jdks.home(version, has(Trait.HOTSPOT) ? engine : "server");
  }

  @Override
  public String toString() {
    return name;
  }
}
