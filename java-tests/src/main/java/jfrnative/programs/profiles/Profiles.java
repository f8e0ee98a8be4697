package jfrnative.programs.profiles;

import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.recorded;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jfrnative.programs.Mark;
import jfrnative.programs.Scenarios;

/** Workloads whose truth is known, under each of the samplers. */
public final class Profiles {
  public static final int LEAKS = 20_000;
  private static final Duration MILLISECOND = Duration.ofMillis(1);
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private static Registry registry = new Registry();
  private static WeakReference<Object> shortcut;

  /** Its field shifts the numbers by which JVMTI names those of a class. */
  interface Versioned {
    Object VERSION = new Object();
  }

  static class Named {
    final String name = "registry";
  }

  static final class Registry extends Named implements Versioned {
    final List<Leak> entries = new ArrayList<>();
  }

  static final class Leak {
    final long[] payload = new long[62];
  }

  private Profiles() {}

  public static void main(String[] args) throws Exception {
    int version = Runtime.version().feature();
    recorded("executionSamples", Profiles::executionSamples);
    if (version >= 21) {
      recorded("virtualThreadSamples", Profiles::virtualThreadSamples);
    }
    if (version >= 25) {
      recorded("cpuTimeSamples", Profiles::cpuTimeSamples);
    }
    recorded("allocations", Profiles::allocations);
    recorded("oldObjects", Profiles::oldObjects);
    registry = null;
    recorded("churn", Churn::run);
    if (List.of(args).contains("planted")) {
      recorded("planted", Planted::run);
    }
  }

  private static void executionSamples(Recording recording) throws Exception {
    Pipe pipe = Pipe.open();
    ExecutorService reader = Executors.newSingleThreadExecutor(task -> new Thread(task, "reader"));
    Future<Integer> read = reader.submit(() -> pipe.source().read(ByteBuffer.allocate(1)));
    Thread sleeper = new Thread(LockSupport::park, "sleeper");
    sleeper.setDaemon(true);
    sleeper.start();

    recording.enable("jdk.ExecutionSample").withPeriod(MILLISECOND);
    recording.enable("jdk.NativeMethodSample").withPeriod(Duration.ofMillis(20));
    recording.start();
    inThread("splitter", () -> splitForCpuTime(Duration.ofMillis(1200)));
    pipe.sink().write(ByteBuffer.allocate(1));
    check(read.get() == 1, "the blocking read was left alone");
    reader.shutdown();
  }

  private static void splitForCpuTime(Duration time) {
    while (THREADS.getCurrentThreadCpuTime() < time.toNanos()) {
      Work.split(Duration.ofMillis(50));
    }
    Mark.mark(Long.toString(THREADS.getCurrentThreadCpuTime()));
  }

  private static void virtualThreadSamples(Recording recording) throws Exception {
    recording.enable("jdk.ExecutionSample").withPeriod(MILLISECOND);
    recording.start();
    Runnable task = () -> resumeDeepDown(10);
    ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task)).join();
  }

  private static void resumeDeepDown(int depth) {
    if (depth > 0) {
      resumeDeepDown(depth - 1);
      return;
    }
    LockSupport.parkNanos(1_000_000);
    Work.split(Duration.ofMillis(300));
  }

  private static void cpuTimeSamples(Recording recording) throws Exception {
    recording.enable("jdk.CPUTimeSample").with("throttle", "5ms");
    recording.start();
    inThread("splitter", () -> splitForCpuTime(Duration.ofMillis(500)));
  }

  private static void allocations(Recording recording) throws Exception {
    recording.enable("jdk.ObjectAllocationSample").with("throttle", "300/s");
    recording.enable("jdk.ObjectAllocationInNewTLAB");
    recording.enable("jdk.ObjectAllocationOutsideTLAB");
    recording.start();
    inThread("allocator", Profiles::allocateKnownBytes);
  }

  private static void allocateKnownBytes() {
    long start = System.nanoTime();
    Work.object = new byte[32 << 20];
    for (int round = 0; round < 100; round++) {
      Work.allocate(4 << 20);
      LockSupport.parkNanos(5_000_000);
    }
    long bytes = THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
    Mark.mark(bytes + " " + (System.nanoTime() - start));
  }

  private static void oldObjects(Recording recording) throws Exception {
    recording.enable("jdk.OldObjectSample").withStackTrace();
    recording.start();
    inThread("leaker", Profiles::leak);
    Scenarios.rotate();
    System.gc();
    Scenarios.dump(recording, "withoutPaths");

    shortcut = new WeakReference<>(registry.entries);
    recording.enable("jdk.OldObjectSample").with("cutoff", "infinity");
    recording.enable("jdk.ObjectCount").with("period", "endChunk");
    recording.enable("jdk.GarbageCollection");
  }

  private static void leak() {
    for (int i = 0; i < LEAKS; i++) {
      registry.entries.add(new Leak());
      Work.object = new char[100];
    }
    Work.object = null;
  }
}
