package jfrnative.programs;

import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.rotate;

import java.io.FileOutputStream;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;

/** What JDK 25 added: method timing and tracing, throttled events and stack filters. */
public final class Tracing {
  public static final String TRACE = "jdk.MethodTrace";
  public static final String TIMING = "jdk.MethodTiming";
  public static final int BURST = 100_000;

  @Retention(RetentionPolicy.RUNTIME)
  @interface Watched {}

  public static final class Early {
    @Watched
    static void annotated() {}

    static void größe(int unused) {}

    static void plain() {}
  }

  @Watched
  public static final class Late {
    static void inAnnotatedClass() {}
  }

  public static final class Plugin implements Runnable {
    @Override
    public void run() {}
  }

  @Name("test.Carrier")
  static final class Carrier extends Event {
    String text;
    Class<?> type;
    Thread thread;
  }

  public static void main(String[] args) throws Exception {
    Early.plain();
    recorded("filtersChooseLoadedAndLaterClasses", Tracing::filters);
    recorded("timingFollowsItsFilter", Tracing::timing);
    recorded("unloadedClassIsReportedAndThenForgotten", Tracing::unloading);
    recorded("tracedJdkMethodsDoNotDisturbAnEvent", Tracing::jdkMethods);
    recorded("throttledEventKeepsToItsRate", Tracing::throttled);
    recorded("stackFilterDropsTheJdksFrames", Tracing::stackFilter);
  }

  private static void filters(Recording recording) {
    recording.enable(TRACE).withStackTrace().with("filter", "@" + Watched.class.getName() + ";::größe");
    recording.start();
    Early.annotated();
    Early.plain();
    rotate();
    Early.größe(1);
    Late.inAnnotatedClass();
  }

  private static void time(Recording recording, String filter) {
    recording.enable(TIMING).with("period", "endChunk").with("filter", filter);
  }

  private static void timing(Recording recording) {
    time(recording, Early.class.getName() + "::annotated");
    recording.start();
    Early.annotated();
    time(recording, Early.class.getName() + "::plain");
    for (int i = 0; i < 3; i++) {
      Early.annotated();
      Early.plain();
    }
  }

  private static WeakReference<ClassLoader> runPlugin() throws Exception {
    try (URLClassLoader loader = Loaders.isolated("plugin")) {
      ((Runnable) loader.loadClass(Plugin.class.getName()).getConstructor().newInstance()).run();
      return new WeakReference<>(loader);
    }
  }

  private static void unloading(Recording recording) throws Exception {
    time(recording, Tracing.class.getName() + "$Plugin::run");
    recording.start();
    WeakReference<ClassLoader> loader = runPlugin();
    await(
        "the plugin unloads",
        () -> {
          System.gc();
          return loader.get() == null;
        });
    rotate();
  }

  /** The recorder itself calls methods of these classes while it writes an event. */
  private static void jdkMethods(Recording recording) throws Exception {
    String classes = "java.lang.Class;java.lang.Module;java.lang.Thread;java.lang.ThreadLocal;java.lang.ref.Reference";
    recording.enable(TRACE).withStackTrace().with("filter", classes + ";java.lang.Object::<init>");
    FlightRecorder.register(Carrier.class); // now, since jdk.jfr calls those methods for it too
    recording.start();
    Scenarios.inThread(
        "first event",
        () -> {
          Carrier event = new Carrier();
          event.text = "whole";
          event.type = java.util.zip.Adler32[][].class;
          event.thread = new Thread("never started");
          event.commit();
          Carrier.class.getSimpleName();
        });
  }

  private static void throttled(Recording recording) {
    recording.enable("jdk.JavaExceptionThrow").with("throttle", "100/s");
    recording.start();
    for (int i = 0; i < BURST; i++) {
      new IllegalStateException("throttled");
    }
  }

  private static void stackFilter(Recording recording) throws Exception {
    recording.enable("jdk.FileWrite").withStackTrace().withoutThreshold();
    recording.start();
    try (FileOutputStream out = new FileOutputStream("filtered")) {
      out.write(1);
    }
  }
}
