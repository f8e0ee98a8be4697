package jfrnative.image;

import com.oracle.svm.core.AlwaysInline;
import com.oracle.svm.core.SubstrateUtil;
import com.oracle.svm.core.annotate.Alias;
import com.oracle.svm.core.annotate.AnnotateOriginal;
import com.oracle.svm.core.annotate.RecomputeFieldValue;
import com.oracle.svm.core.annotate.RecomputeFieldValue.Kind;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.jdk.SystemPropertiesSupport;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.jfr.internal.event.EventWriter;
import org.graalvm.nativeimage.c.type.CCharPointerPointer;

/** What jdk.jfr and the library need of a VM, and an image lacks or has otherwise. */
final class JdkSubstitutions {
  private JdkSubstitutions() {}

  /** Its other natives are bound through JNI, as on any VM. */
  @TargetClass(className = "jdk.jfr.internal.JVM")
  static final class Jvm {
    @Substitute
    private static void registerNatives() {
      Startup.bindRecorder(Jvm.class);
    }

    @Substitute
    static long counterTime() {
      return Natives.now();
    }

    @Substitute
    static EventWriter getEventWriter() {
      return EventPaths.writer();
    }

    @Substitute
    static long commit(long end) {
      return EventPaths.commit(end);
    }

    @Substitute
    static long getClassId(Class<?> type) {
      return EventPaths.classId(type);
    }

    @Alias
    static native long[] setMethodTraceFilters(String[] classes, String[] methods, String[] annotations, int[] changes);
  }

  @TargetClass(className = "jdk.jfr.internal.PlatformEventType")
  static final class EventType {}

  /** Newer builders delete the JDK's tracer. The native looks at no filter in an image, and only warns. */
  @TargetClass(className = "jdk.jfr.internal.settings.MethodSetting")
  static final class MethodFilters {
    @Substitute
    private void apply(EventType type, List<String> filters) {
      if (!filters.isEmpty()) {
        Jvm.setMethodTraceFilters(null, null, null, null);
      }
    }
  }

  /** The builder makes the field that these read a constant, which says that there is no recorder. */
  @TargetClass(className = "jdk.jfr.internal.JVMSupport")
  static final class Availability {
    @Substitute
    static boolean isNotAvailable() {
      return false;
    }

    @Substitute
    static void ensureWithInternalError() {}

    @Substitute
    static void ensureWithIOException() {}

    @Substitute
    static void ensureWithIllegalStateException() {}
  }

  @TargetClass(className = "jdk.jfr.internal.MetadataRepository")
  static final class Metadata {
    @Alias private static Metadata instance;

    @Substitute
    static Metadata getInstance() {
      if (instance != null) { // it is null while it is made
        EarlyEvents.registerOnce(instance);
      }
      return instance;
    }
  }

  @TargetClass(EventWriter.class)
  static final class Writer {
    @Alias
    Writer(long start, long max, long thread, boolean isValid, boolean pins, boolean isExcluded) {}

    // The compiler would make three calls for each number.
    @AnnotateOriginal
    @AlwaysInline("On the path of every field.")
    private native boolean isValidForSize(int size);

    @AnnotateOriginal
    @AlwaysInline("On the path of every field.")
    private native void putUncheckedLong(long value);
  }

  @TargetClass(className = "jdk.jfr.internal.StringWriter")
  static final class Strings {
    @Alias @RecomputeFieldValue(kind = Kind.ArrayBaseOffset, declClass = byte[].class, isFinal = true)
    private static long BYTES_START;
  }

  @TargetClass(className = "jdk.jfr.internal.jfc.JFC")
  static final class Configurations {
    @Substitute
    static List<Path> getPredefined() {
      List<Path> files = new ArrayList<>();
      for (String name : Startup.configurations.keySet()) {
        files.add(Path.of("/(image)", name));
      }
      return files;
    }
  }

  @TargetClass(className = "jdk.jfr.internal.jfc.JFC", innerClass = "KnownConfiguration")
  static final class KnownConfiguration {
    @Substitute
    private static String readContent(Path file) {
      return Startup.configurations.get(file.getFileName().toString());
    }
  }

  /** Sets the flags without reflection. */
  @TargetClass(className = "jdk.internal.event.JFRTracing")
  static final class Tracing {
    @Substitute
    static void enable() {
      Throwables.jfrTracing = true;
      FileInput.jfrTracing = true;
      FileOutput.jfrTracing = true;
      RandomFile.jfrTracing = true;
      FileChannel.jfrTracing = true;
    }
  }

  @TargetClass(className = "java.lang.ThrowableTracing")
  static final class Throwables {
    @Alias static boolean jfrTracing;
  }

  @TargetClass(FileInputStream.class)
  static final class FileInput {
    @Alias static boolean jfrTracing;
  }

  @TargetClass(FileOutputStream.class)
  static final class FileOutput {
    @Alias static boolean jfrTracing;
  }

  @TargetClass(RandomAccessFile.class)
  static final class RandomFile {
    @Alias static boolean jfrTracing;
  }

  @TargetClass(className = "sun.nio.ch.FileChannelImpl")
  static final class FileChannel {
    @Alias static boolean jfrTracing;
  }

  @TargetClass(className = "jdk.internal.misc.VM")
  static final class Vm {
    @Substitute
    static String[] getRuntimeArguments() {
      return Startup.vmArguments();
    }

    @Substitute
    static Map<String, String> getSavedProperties() {
      return SystemPropertiesSupport.singleton().getInitialProperties();
    }
  }

  @TargetClass(SubstrateUtil.class)
  static final class CommandLine {
    @Substitute
    static String[] convertCToJavaArgs(int argc, CCharPointerPointer argv) {
      return Startup.takeRecorderWords(argc, argv);
    }
  }
}
