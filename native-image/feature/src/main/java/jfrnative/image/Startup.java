package jfrnative.image;

import com.oracle.svm.core.JavaMainWrapper.JavaMainSupport;
import com.oracle.svm.core.SubstrateOptions;
import com.oracle.svm.core.jdk.InternalVMMethod;
import com.oracle.svm.core.jdk.RuntimeSupport;
import com.oracle.svm.core.jdk.SystemPropertiesSupport;
import com.oracle.svm.core.jni.JNIThreadLocalEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.graalvm.nativeimage.ImageSingletons;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.c.type.CCharPointerPointer;
import org.graalvm.nativeimage.c.type.CTypeConversion;

/** Takes the recorder's options, starts the library before main, and connects jdk.jfr to it when that is first used. */
@InternalVMMethod
final class Startup implements RuntimeSupport.Hook {
  private static final String COMMAND = "sun.java.command";
  private static final List<String> ATTACH_FLAGS =
      List.of("-XX:+DisableAttachMechanism", "-XX:-DisableAttachMechanism");

  static Map<String, String> configurations;

  private static String[] eventClasses;
  private static String[] nativeMethods;
  private static List<String> recorderWords = List.of();

  @Platforms(Platform.HOSTED_ONLY.class)
  static void configure(List<String> events, List<String> natives, Map<String, String> files) {
    eventClasses = events.toArray(String[]::new);
    nativeMethods = natives.toArray(String[]::new);
    configurations = files;
  }

  /** Returns the rest, since the image refuses most of the ways in which HotSpot's are written. */
  static String[] takeRecorderWords(int argc, CCharPointerPointer argv) {
    List<String> ours = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    for (int i = 1; i < argc; i++) {
      String word = CTypeConversion.toJavaString(argv.read(i));
      boolean isOurs = Natives.isOption(argv.read(i)) != 0 || ATTACH_FLAGS.contains(word);
      (isOurs && SubstrateOptions.ParseRuntimeOptions.getValue() ? ours : rest).add(word);
    }
    recorderWords = ours;
    return rest.toArray(new String[0]);
  }

  static String[] vmArguments() {
    List<String> words = new ArrayList<>(ImageSingletons.lookup(JavaMainSupport.class).getInputArguments());
    words.addAll(recorderWords);
    return words.toArray(new String[0]);
  }

  @Override
  public void execute(boolean isFirstIsolate) {
    if (!isFirstIsolate) {
      return;
    }
    if (System.getProperty(COMMAND) == null) { // jps and jcmd name a process by it
      String command = ImageSingletons.lookup(JavaMainSupport.class).getJavaCommand();
      SystemPropertiesSupport.singleton().initializeProperty(COMMAND, command);
    }
    Natives.create(JNIThreadLocalEnvironment.getAddress(), Frames.FRAME_SIZE.getFunctionPointer(),
        Frames.CALLER_OF_C.getFunctionPointer(), Frames.STACK_TOP_IN_JAVA.getFunctionPointer());
    ThreadHooks.begin();
    Natives.start(JNIThreadLocalEnvironment.getAddress());
  }

  static void bindRecorder(Class<?> jvm) {
    Natives.bindRecorder(jvm, nativeMethods, eventClasses);
    EventPaths.prepare();
  }
}
