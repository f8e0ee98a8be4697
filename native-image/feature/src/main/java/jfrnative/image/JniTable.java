package jfrnative.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.svm.core.jni.JNIRuntimeAccess;
import com.oracle.svm.core.util.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature.BeforeAnalysisAccess;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/** Registers what jni.txt lists. */
@Platforms(Platform.HOSTED_ONLY.class)
final class JniTable {
  private JniTable() {}

  static void register(BeforeAnalysisAccess access) {
    try (InputStream table = JniTable.class.getResourceAsStream("jni.txt")) {
      new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .forEach(line -> register(access, List.of(line.split(" "))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void register(BeforeAnalysisAccess access, List<String> words) {
    Class<?> type = JfrModule.load(words.getFirst());
    JNIRuntimeAccess.register(type);
    RuntimeReflection.register(type);
    for (String name : words.subList(1, words.size())) {
      List<Member> members = membersOf(type).filter(member -> nameOf(member).equals(name)).toList();
      UserError.guarantee(
          !members.isEmpty(), "jfrnative does not know this GraalVM, which lacks %s.%s.", type.getName(), name);
      members.forEach(member -> register(access, member));
    }
  }

  private static Stream<Member> membersOf(Class<?> type) {
    return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredMethods(), type.getDeclaredConstructors())
        .flatMap(Stream::of);
  }

  private static String nameOf(Member member) {
    return member instanceof Constructor ? "<init>" : member.getName();
  }

  private static void register(BeforeAnalysisAccess access, Member member) {
    if (member instanceof Field field) {
      JNIRuntimeAccess.register(field.getDeclaringClass() == jdk.jfr.internal.event.EventWriter.class, field);
      return;
    }
    Executable method = (Executable) member;
    JNIRuntimeAccess.register(method);
    // JNI does not find a method in a class that overrides it, unless that override is registered too.
    boolean isVirtual = (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE | Modifier.FINAL)) == 0;
    if (isVirtual && !(method instanceof Constructor)) {
      access.registerMethodOverrideReachabilityHandler((during, override) -> {
        JNIRuntimeAccess.register(override.getDeclaringClass());
        JNIRuntimeAccess.register(override);
      }, method);
    }
  }
}
