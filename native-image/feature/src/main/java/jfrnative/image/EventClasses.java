package jfrnative.image;

import com.oracle.svm.hosted.classinitialization.ClassInitializationSupport;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.jfr.Registered;
import jdk.jfr.SettingDefinition;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature.BeforeAnalysisAccess;
import org.graalvm.nativeimage.hosted.RuntimeJNIAccess;
import org.graalvm.nativeimage.hosted.RuntimeProxyCreation;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/** The event classes of the JDK and of the program, and what jdk.jfr reads of them by reflection. */
@Platforms(Platform.HOSTED_ONLY.class)
final class EventClasses {
  private static final String STATE = "eventConfiguration";
  private static final Set<Class<?>> KNOWN_ANNOTATIONS = ConcurrentHashMap.newKeySet();

  private final List<Class<?>> classes;

  EventClasses(List<? extends Class<?>> onClassPath) {
    classes =
        Stream.<List<? extends Class<?>>>of(onClassPath, JfrModule.classesIn("java.base", "jdk.internal.event"),
                JfrModule.classesIn("jdk.jfr", "jdk.jfr.events"))
            .<Class<?>>flatMap(List::stream)
            .filter(type -> jdk.internal.event.Event.class.isAssignableFrom(type) && stateOf(type) != null)
            .distinct()
            .sorted(Comparator.comparing(Class::getName))
            .toList();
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

  /** Returns the names of those that register themselves in the builder alone, since they are initialised there. */
  List<String> register(BeforeAnalysisAccess access) {
    List<String> initializedEarly = new ArrayList<>();
    for (Class<?> type : classes) {
      access.registerFieldValueTransformer(stateOf(type), (receiver, buildersState) -> null);
      access.registerReachabilityHandler(during -> registerEvent(type), type);
      if (registersItself(type) && ClassInitializationSupport.singleton().maybeInitializeAtBuildTime(type)) {
        initializedEarly.add(type.getName());
      }
    }
    return initializedEarly;
  }

  private static boolean registersItself(Class<?> type) {
    Registered registered = type.getAnnotation(Registered.class);
    return type.getClassLoader() != null && registered != null && registered.value();
  }

  private static void registerEvent(Class<?> type) {
    RuntimeJNIAccess.register(type);
    RuntimeJNIAccess.register(stateOf(type));
    for (Class<?> each = type; each != Object.class; each = each.getSuperclass()) {
      registerMembers(each);
    }
  }

  static void registerMembers(Class<?> type) {
    registerAnnotationsOf(type);
    RuntimeReflection.registerAllDeclaredFields(type);
    RuntimeReflection.register(type.getDeclaredFields());
    RuntimeReflection.registerAllDeclaredMethods(type);
    Stream.of(type.getDeclaredFields()).forEach(EventClasses::registerAnnotationsOf);
    for (Method method : type.getDeclaredMethods()) {
      if (method.isAnnotationPresent(SettingDefinition.class) && method.getParameterCount() == 1) {
        Class<?> control = method.getParameterTypes()[0];
        registerAnnotationsOf(method);
        registerAnnotationsOf(control);
        RuntimeReflection.registerAllDeclaredConstructors(control);
        RuntimeReflection.register(control.getDeclaredConstructors());
      }
    }
  }

  static void registerAnnotationsOf(AnnotatedElement element) {
    if (element instanceof Class<?> type) {
      RuntimeReflection.register(type);
    }
    for (Annotation annotation : element.getAnnotations()) {
      registerAnnotation(annotation.annotationType());
    }
  }

  /** jdk.jfr calls an annotation's methods through the class of its proxy. */
  @SuppressWarnings("deprecation")
  static void registerAnnotation(Class<?> type) {
    if (!KNOWN_ANNOTATIONS.add(type)) {
      return;
    }
    registerAnnotationsOf(type);
    RuntimeReflection.registerAllDeclaredMethods(type);
    RuntimeReflection.register(type.getDeclaredMethods());
    RuntimeProxyCreation.register(type);
    Class<?> proxy = Proxy.getProxyClass(type.getClassLoader(), type);
    for (Method method : type.getDeclaredMethods()) {
      registerAnnotationsOf(method);
      Stream.of(proxy.getMethods())
          .filter(own -> own.getName().equals(method.getName()))
          .forEach(RuntimeReflection::register);
      Class<?> repeated = method.getReturnType().getComponentType();
      if (repeated != null && repeated.isAnnotation()) {
        registerAnnotation(repeated);
      }
    }
  }
}
