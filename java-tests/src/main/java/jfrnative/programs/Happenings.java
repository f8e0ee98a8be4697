package jfrnative.programs;

import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.recorded;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Flags that change, libraries that load, monitors that are counted and code that is compiled. */
public final class Happenings {
  public static final long MONITORS = 100;

  private static volatile long number;

  private Happenings() {}

  static void run() throws Exception {
    recorded("flags", Happenings::flags);
    if (Runtime.version().feature() >= 25) {
      recorded("libraries", Happenings::libraries);
      Scenarios.scenario("monitorCount", () -> holdMonitors(MONITORS));
    }
    if (ManagementFactory.getCompilationMXBean() != null) {
      recorded("compilations", Happenings::compilations);
    }
  }

  private static void flags(Recording recording) {
    var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    vm.setVMOption("MinHeapFreeRatio", "11");
    for (String kind : "Boolean UnsignedInt UnsignedLong String".split(" ")) {
      recording.enable("jdk." + kind + "FlagChanged");
    }
    recording.start();
    vm.setVMOption("HeapDumpOnOutOfMemoryError", "true");
    vm.setVMOption("MaxHeapFreeRatio", "77");
    Scenarios.rotate();
    vm.setVMOption("HeapDumpPath", "ftp://me:hunter2@x");
  }

  private static void libraries(Recording recording) throws Exception {
    Path broken = Files.copy(Path.of(System.getProperty("java.home"), "lib", "libprefs.so"), Path.of("broken.so"));
    byte[] bytes = Files.readAllBytes(broken);
    bytes[16] = 1; // the type of an object file that is not linked
    Files.write(broken, bytes);
    recording.enable("jdk.NativeLibraryLoad").withoutThreshold().withStackTrace();
    recording.enable("jdk.NativeLibraryUnload").withoutThreshold();
    recording.start();
    loadInOwnLoader();
    try {
      System.load(broken.toAbsolutePath().toString());
      check(false, "the library is refused");
    } catch (UnsatisfiedLinkError expected) {
      Mark.mark(expected.getMessage());
    }
    Scenarios.await("the library is unloaded", () -> {
      System.gc();
      return hasEvent(recording, event -> event.getEventType().getName().equals("jdk.NativeLibraryUnload"));
    });
  }

  /** Loads a library for the loader of this class. */
  public static final class Linked {
    static {
      System.loadLibrary("prefs");
    }
  }

  private static void loadInOwnLoader() throws Exception {
    URL[] classes = {Happenings.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(classes, null)) {
      Class.forName(Linked.class.getName(), true, loader);
    }
  }

  private static boolean hasEvent(Recording recording, Predicate<RecordedEvent> wanted) throws Exception {
    Scenarios.dump(recording, "so-far");
    return RecordingFile.readAllEvents(Scenarios.file("so-far")).stream().anyMatch(wanted);
  }

  private static void holdMonitors(long count) throws Exception {
    if (count == 0) {
      Scenarios.record("monitorCount", recording -> {
        recording.enable("jdk.JavaMonitorStatistics").with("period", "endChunk");
        recording.start();
      });
      return;
    }
    Object lock = new Object();
    synchronized (lock) {
      lock.wait(1);
      holdMonitors(count - 1);
    }
  }

  private static void compilations(Recording recording) throws Exception {
    recording.enable("jdk.Compilation").withoutThreshold();
    recording.start();
    Scenarios.await("the method is compiled for loops", () -> spinUntilCompiled(recording, 1, 1_000_000, true));
    Scenarios.await("it reaches the last tier", () -> spinUntilCompiled(recording, 20_000, 10, false));
  }

  private static boolean spinUntilCompiled(Recording recording, int calls, int steps, boolean osr) throws Exception {
    for (int call = 0; call < calls; call++) {
      spin(steps);
    }
    return hasEvent(recording, event -> event.hasField("isOsr") && event.getString("method.name").equals("spin")
        && event.getBoolean("isOsr") == osr && (osr || event.getInt("compileLevel") == 4));
  }

  private static void spin(int steps) {
    for (int step = 0; step < steps; step++) {
      number = step;
    }
  }
}
