package jfrnative.image;

import com.oracle.graal.pointsto.util.GraalAccess;
import com.oracle.svm.hosted.classinitialization.ClassInitializationSupport;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Event;
import jdk.jfr.Registered;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature.BeforeAnalysisAccess;
import org.graalvm.nativeimage.hosted.RuntimeJNIAccess;

/** The event classes of the JDK and of the program. */
@Platforms(Platform.HOSTED_ONLY.class)
final class EventClasses {
  private static final String STATE = "eventConfiguration";
  // In bytes: ldc_w, invokestatic, HotSpot's padding and return. Storing anything would take four more.
  private static final int SIZE_OF_REGISTERING = 9;

  private final List<Class<?>> classes;
  private final List<Class<?>> registeredLater;

  EventClasses(List<? extends Class<?>> onClassPath) {
    classes =
        Stream.<List<? extends Class<?>>>of(onClassPath, JfrModule.classesIn("java.base", "jdk.internal.event"),
                JfrModule.classesIn("jdk.jfr", "jdk.jfr.events"))
            .<Class<?>>flatMap(List::stream)
            .filter(type -> jdk.internal.event.Event.class.isAssignableFrom(type) && stateOf(type) != null)
            .distinct()
            .sorted(Comparator.comparing(Class::getName))
            .toList();
    registeredLater = classes.stream().filter(EventClasses::onlyRegisters).toList();
  }

  /** Null if the class is abstract or overrides a method of Event, or if the class path lacks one that it needs. */
  private static Field stateOf(Class<?> type) {
    try {
      type.getDeclaredMethods(); // links it, which retransforming would fail to do
      return Modifier.isAbstract(type.getModifiers()) ? null : type.getDeclaredField(STATE);
    } catch (NoSuchFieldException | LinkageError e) {
      return null;
    }
  }

  /** In the order of their type ids. */
  List<Class<?>> all() {
    return classes;
  }

  List<String> names() {
    return classes.stream().map(type -> type.getName().replace('.', '/')).toList();
  }

  /**
   * Those whose initialiser does nothing but register them. It is emptied, since registering takes milliseconds that
   * a program which does not record should not spend. EarlyEvents registers them instead.
   */
  List<Class<?>> registeredLater() {
    return registeredLater;
  }

  private static boolean onlyRegisters(Class<?> type) {
    ResolvedJavaMethod initializer = resolve(type).getClassInitializer();
    return registersItself(type) && initializer != null && initializer.getCodeSize() <= SIZE_OF_REGISTERING
        && supertypesOf(type).allMatch(EventClasses::runsNoCodeOfTheProgram);
  }

  private static boolean runsNoCodeOfTheProgram(Class<?> type) {
    return type.getClassLoader() == null || (resolve(type).getClassInitializer() == null
        && supertypesOf(type).allMatch(EventClasses::runsNoCodeOfTheProgram));
  }

  private static Stream<Class<?>> supertypesOf(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
  }

  private static ResolvedJavaType resolve(Class<?> type) {
    return GraalAccess.getOriginalProviders().getMetaAccess().lookupJavaType(type);
  }

  void register(BeforeAnalysisAccess access) {
    for (Class<?> type : classes) {
      access.registerFieldValueTransformer(stateOf(type), (receiver, buildersState) -> null);
      access.registerReachabilityHandler(during -> registerEvent(type), type);
    }
  }

  private static boolean registersItself(Class<?> type) {
    Registered registered = type.getAnnotation(Registered.class);
    return type.getClassLoader() != null && registered != null && registered.value();
  }

  private void registerEvent(Class<?> type) {
    boolean isInitializedHere = ClassInitializationSupport.singleton().maybeInitializeAtBuildTime(type);
    if (registeredLater.contains(type) || (isInitializedHere && registersItself(type))) {
      EarlyEvents.add(type.asSubclass(Event.class));
    }
    RuntimeJNIAccess.register(type);
    RuntimeJNIAccess.register(stateOf(type));
    for (Class<?> each = type; each != Object.class; each = each.getSuperclass()) {
      EventReflection.registerMembers(each);
    }
  }
}
