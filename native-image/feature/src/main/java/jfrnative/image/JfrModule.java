package jfrnative.image;

import com.oracle.svm.core.util.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.jfr.Event;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;
import org.graalvm.nativeimage.hosted.RuntimeReflection;
import org.graalvm.nativeimage.hosted.RuntimeResourceAccess;

/** What the builder must know of the module jdk.jfr. */
@Platforms(Platform.HOSTED_ONLY.class)
final class JfrModule {
  private JfrModule() {}

  /** Does not initialise it. */
  static Class<?> load(String name) {
    try {
      return Class.forName(name, false, JfrModule.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw UserError.abort(e, "jfrnative does not know this GraalVM, which lacks %s.", name);
    }
  }

  /** Of a package of the JDK, without its subpackages. */
  static List<Class<?>> classesIn(String module, String packageName) {
    Path folder =
        FileSystems.getFileSystem(URI.create("jrt:/")).getPath("modules", module, packageName.replace('.', '/'));
    return filesIn(folder, ".class").stream()
        .map(file -> packageName + "." + file.getFileName().toString().replace(".class", ""))
        .<Class<?>>map(JfrModule::load)
        .toList();
  }

  private static List<Path> filesIn(Path folder, String suffix) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The builder would put its own recorder's state into the image, with its type ids, paths and clock. */
  static void initializeAtRunTime() {
    RuntimeClassInitialization.initializeAtRunTime("jdk.jfr.internal", "jdk.jfr.events", "jdk.jfr.consumer");
    // The builder's rule for this package gives way only to those for single classes.
    classesIn("jdk.jfr", "jdk.jfr").stream()
        .filter(type -> !type.isInterface() && type != Event.class)
        .forEach(RuntimeClassInitialization::initializeAtRunTime);
    // These have only constants, and are on the path of every event.
    RuntimeClassInitialization.initializeAtBuildTime("jdk.jfr.internal.event", "jdk.jfr.internal.Bits",
        "jdk.jfr.internal.SecretMask", "jdk.jfr.internal.StringWriter", "jfrnative.NativeTask");
  }

  /** What jdk.jfr itself reaches by reflection or as a resource. */
  static void register() {
    Module module = Event.class.getModule();
    RuntimeResourceAccess.addResource(module, "jdk/jfr/internal/types/metadata.bin");
    RuntimeResourceAccess.addResource(module, "jdk/jfr/internal/query/view.ini");
    for (String name : List.of("jdk.jfr", "jdk.jfr.internal", "jdk.jfr.events")) {
      for (Class<?> type : classesIn("jdk.jfr", name)) {
        if (type.isAnnotation()) {
          EventReflection.registerAnnotation(type);
        } else if (name.endsWith("events")) {
          EventReflection.registerMembers(type);
        }
      }
    }
    classesIn("jdk.jfr", "jdk.jfr.internal.settings").forEach(EventReflection::registerAnnotationsOf);
    for (Class<?> type : classesIn("jdk.jfr", "jdk.jfr.internal.jfc.model")) {
      RuntimeReflection.register(type.getDeclaredConstructors());
    }
  }

  /** Those of jdk.jfr.internal.JVM, as names and descriptors in turn. */
  static List<String> nativeMethods() {
    return Stream.of(load("jdk.jfr.internal.JVM").getDeclaredMethods())
        .filter(method -> Modifier.isNative(method.getModifiers()))
        .sorted((a, b) -> a.toString().compareTo(b.toString()))
        .flatMap(method -> Stream.of(method.getName(),
            MethodType.methodType(method.getReturnType(), method.getParameterTypes()).descriptorString()))
        .toList();
  }

  /** The JDK's .jfc files by name, since an image has no java.home. */
  static Map<String, String> configurations() {
    Map<String, String> contents = new TreeMap<>();
    for (Path file : filesIn(Path.of(System.getProperty("java.home"), "lib", "jfr"), ".jfc")) {
      try {
        contents.put(file.getFileName().toString(), Files.readString(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return contents;
  }
}
