package jfrnative.image;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.jfr.SettingDefinition;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.RuntimeProxyCreation;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/** Registers what jdk.jfr reads of an event class by reflection: fields, settings and annotations. */
@Platforms(Platform.HOSTED_ONLY.class)
final class EventReflection {
  private static final Set<Class<?>> KNOWN_ANNOTATIONS = ConcurrentHashMap.newKeySet();

  private EventReflection() {}

  static void registerMembers(Class<?> type) {
    registerAnnotationsOf(type);
    RuntimeReflection.registerAllDeclaredFields(type);
    RuntimeReflection.register(type.getDeclaredFields());
    RuntimeReflection.registerAllDeclaredMethods(type);
    Stream.of(type.getDeclaredFields()).forEach(EventReflection::registerAnnotationsOf);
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
