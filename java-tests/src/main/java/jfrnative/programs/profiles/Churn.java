package jfrnative.programs.profiles;

import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jdk.jfr.Recording;
import jfrnative.programs.Scenarios;

/** Threads that end, classes that unload, collections and changes of settings, all under the fastest sampling. */
final class Churn {
  private static final long NANOS = Duration.ofSeconds(Long.getLong("churnSeconds", 2)).toNanos();
  private static final List<String> SAMPLES = List.of("jdk.ExecutionSample", "jdk.NativeMethodSample");

  private Churn() {}

  static void run(Recording recording) throws Exception {
    recording.enable("jdk.ObjectAllocationSample").with("throttle", "off");
    recording.enable("jdk.OldObjectSample").withStackTrace();
    recording.start();
    List<Callable<Void>> loops =
        List.of(
            repeat(() -> Scenarios.inThread("brief", Churn::workBriefly)),
            repeat(Churn::runInOwnLoader),
            repeat(Churn::collect),
            repeat(() -> restartSampling(recording)));
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<Void> loop : threads.invokeAll(loops)) {
      loop.get();
    }
    threads.shutdown();
  }

  private static Callable<Void> repeat(Scenarios.Action action) {
    return () -> {
      for (long start = System.nanoTime(); System.nanoTime() - start < NANOS; ) {
        action.run();
      }
      return null;
    };
  }

  private static void workBriefly() {
    Work.allocate(64 << 10);
    Work.split(Duration.ofNanos(500_000));
  }

  private static void runInOwnLoader() throws Exception {
    URL[] classes = {Work.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader("unloaded", classes, null)) {
      loader.loadClass(Work.class.getName()).getMethod("split", Duration.class).invoke(null, Duration.ofMillis(5));
    }
  }

  private static void collect() throws InterruptedException {
    System.gc();
    Thread.sleep(20);
  }

  private static void restartSampling(Recording recording) throws InterruptedException {
    SAMPLES.forEach(name -> recording.enable(name).withPeriod(Duration.ofMillis(1)));
    recording.enable("jdk.CPUTimeSample").with("throttle", "1ms");
    Thread.sleep(300);
    SAMPLES.forEach(recording::disable);
    recording.disable("jdk.CPUTimeSample");
  }
}
