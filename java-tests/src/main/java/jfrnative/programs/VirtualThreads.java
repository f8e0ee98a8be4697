package jfrnative.programs;

import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.rotate;
import static jfrnative.programs.Scenarios.scenario;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import javax.management.ObjectName;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Virtual threads, through reflection since the programs are Java 11. Needs java.lang to be open. */
public final class VirtualThreads {
  public static final int WORKERS = 20;
  public static final int STEPS = 50;
  private static final int CROWD = 1_000_000;

  @Name("test.Step")
  static final class Step extends Event {
    long id = Thread.currentThread().getId();
    String name = Thread.currentThread().getName();
  }

  @Name("test.Visit")
  @StackTrace(false)
  static final class Visit extends Event {
    long id = Thread.currentThread().getId();
  }

  /** A virtual thread cannot leave its carrier while it runs an initializer. */
  private static final class Initialized {
    static {
      parkPinned();
    }
  }

  public static void main(String[] args) throws Exception {
    recorded("eventsFollowTheThreadFromCarrierToCarrier", VirtualThreads::workers);
    recorded("startAndEnd", VirtualThreads::startAndEnd);
    recorded("pinned", VirtualThreads::pinned);
    recorded("submitFailed", VirtualThreads::submitFailed);
    scenario("aMillionLeaveNothingBehind", VirtualThreads::crowd);
  }

  /** Names its threads PREFIX0, PREFIX1 and so on. A null scheduler is the JDK's. */
  private static ThreadFactory factory(String prefix, Executor scheduler) throws ReflectiveOperationException {
    Constructor<?> constructor =
        Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder").getDeclaredConstructor(Executor.class);
    constructor.setAccessible(true);
    Object builder =
        scheduler == null ? Thread.class.getMethod("ofVirtual").invoke(null) : constructor.newInstance(scheduler);
    Class<?> type = Class.forName("java.lang.Thread$Builder");
    type.getMethod("name", String.class, long.class).invoke(builder, prefix, 0);
    return (ThreadFactory) type.getMethod("factory").invoke(builder);
  }

  private static void run(String prefix, Runnable task) throws Exception {
    Thread thread = factory(prefix, null).newThread(task);
    thread.start();
    thread.join();
  }

  private static void workers(Recording recording) throws Exception {
    recording.start();
    ThreadFactory factory = factory("wörker ", null);
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < WORKERS; i++) {
      workers.add(factory.newThread(VirtualThreads::steps));
    }
    workers.forEach(Thread::start);
    rotate();
    for (Thread worker : workers) {
      worker.join();
    }
  }

  private static void steps() {
    for (int i = 0; i < STEPS; i++) {
      new Step().commit();
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static void startAndEnd(Recording recording) throws Exception {
    recording.enable("jdk.VirtualThreadStart");
    recording.enable("jdk.VirtualThreadEnd");
    recording.start();
    run("brief", () -> Mark.mark("alive"));
  }

  private static void pinned(Recording recording) throws Exception {
    recording.enable("jdk.VirtualThreadPinned").withStackTrace().withoutThreshold();
    recording.start();
    run("free", () -> LockSupport.parkNanos(1_000_000));
    run("pinned", Initialized::new);
  }

  private static void parkPinned() {
    LockSupport.parkNanos(20_000_000);
  }

  private static void submitFailed(Recording recording) throws Exception {
    recording.enable("jdk.VirtualThreadSubmitFailed");
    recording.start();
    Executor full =
        task -> {
          throw new RejectedExecutionException("no room");
        };
    Thread thread = factory("refused", full).newThread(() -> {});
    try {
      thread.start();
    } catch (RejectedExecutionException expected) {
      Mark.mark(Long.toString(thread.getId()));
    }
  }

  /** The first quarter brings the recorder to its working size. To keep a hundred bytes of each other would show. */
  private static void crowd() throws Exception {
    Path file = Path.of("crowd");
    try (Recording recording = new Recording()) {
      recording.start();
      visit(CROWD / 4);
      long limit = residentKilobytes() + 32 * 1024;
      visit(CROWD - CROWD / 4);
      await("the memory is back under " + limit + " KB", () -> residentKilobytes() < limit);
      recording.stop();
      recording.dump(file);
    }
    int visits = 0;
    try (RecordingFile events = new RecordingFile(file)) {
      for (; events.hasMoreEvents(); visits++) {
        RecordedEvent event = events.readEvent();
        check(event.getThread() != null, "each event has its thread");
        checkEquals(event.getLong("id"), event.getThread().getJavaThreadId());
      }
    }
    checkEquals(CROWD, visits);
    Files.delete(file);
  }

  private static void visit(int count) throws Exception {
    int atOnce = 1000;
    Semaphore room = new Semaphore(atOnce);
    ThreadFactory factory = factory("visitor ", null);
    Runnable task =
        () -> {
          new Visit().commit();
          room.release();
        };
    for (int i = 0; i < count; i++) {
      room.acquire();
      factory.newThread(task).start();
    }
    room.acquire(atOnce);
  }

  /** Without what malloc keeps for reuse. */
  private static long residentKilobytes() throws Exception {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    ManagementFactory.getPlatformMBeanServer().invoke(commands, "systemTrimNativeHeap", null, null);
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1"));
  }
}
