package jfrnative.programs.image;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.scenario;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jfrnative.programs.Mark;
import jfrnative.programs.Scenarios;

/** What a native image does in a way of its own. */
public final class InImage {
  public static final int THREADS = 8;
  public static final int EVENTS_PER_THREAD = 1 << 20;
  public static final long ALLOCATED_BYTES = 400 << 20;

  private static final String IMAGE_CODE = "org.graalvm.nativeimage.imagecode";

  public static final class Ledger {}

  /** scripts/test-native-image has the builder initialise it. */
  @Name("test.Early")
  static final class Early extends Event {
    static final String WHEN = System.getProperty(IMAGE_CODE);
  }

  @Name("test.Late")
  static final class Late extends Event {
    static final String WHEN = System.getProperty(IMAGE_CODE);
  }

  @Name("test.Numbered")
  static final class Numbered extends Event {
    int worker;
    int number;
  }

  private static volatile long number = 1;
  private static volatile Object object;

  public static void main(String[] args) throws Exception {
    scenario(
        "typeIsKnownBeforeAnyRecording", () -> checkEquals("test.Mark", EventType.getEventType(Mark.class).getName()));
    recorded("defaultProfile", InImage::profile);
    recorded("locks", InImage::locks);
    recorded("initialisers", recording -> startAnd(recording, InImage::initialisers));
    recorded("virtualThread", recording -> startAnd(recording, InImage::onVirtualThread));
    recorded("stackOverflow", InImage::overflow);
    scenario(
        "eightThreadsLoseNothing", () -> Scenarios.record("many", recording -> startAnd(recording, InImage::many)));
  }

  private static void startAnd(Recording recording, Scenarios.Action action) throws Exception {
    recording.start();
    action.run();
  }

  private static void profile(Recording recording) throws Exception {
    recording.setSettings(Configuration.getConfiguration("default").getSettings());
    recording.start();
    allocate();
    System.gc();
    for (long start = System.nanoTime(); System.nanoTime() - start < 1_500_000_000L; ) {
      number = planted(number);
    }
  }

  private static void allocate() {
    for (long done = 0; done < ALLOCATED_BYTES; done += 1024) {
      object = new long[126];
    }
  }

  private static long planted(long seed) {
    long value = seed;
    for (int i = 0; i < 1_000_000; i++) {
      value = value * 6364136223846793005L + (value >>> 7);
    }
    return value;
  }

  private static void locks(Recording recording) throws Exception {
    for (String event : List.of("jdk.JavaMonitorEnter", "jdk.JavaMonitorWait", "jdk.ThreadPark")) {
      recording.enable(event).withThreshold(Duration.ZERO).withStackTrace();
    }
    recording.start();
    Ledger ledger = new Ledger();
    Thread clerk = new Thread(() -> post(ledger), "clerk");
    synchronized (ledger) {
      clerk.start();
      await("the clerk blocks", () -> clerk.getState() == Thread.State.BLOCKED);
      ledger.wait(60_000);
    }
    clerk.join();
    LockSupport.parkNanos(ledger, 1_000_000);
  }

  private static void post(Ledger ledger) {
    synchronized (ledger) {
      ledger.notify();
    }
  }

  private static void initialisers() {
    new Early().commit();
    new Late().commit();
    mark(Early.WHEN + " " + Late.WHEN);
  }

  private static void onVirtualThread() throws Exception {
    ExecutorService executor =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    executor.submit(InImage::acrossASleep).get();
  }

  private static Void acrossASleep() throws InterruptedException {
    mark("before");
    Thread.sleep(5);
    mark("after");
    return null;
  }

  private static void overflow(Recording recording) {
    recording.enable("jdk.JavaErrorThrow").withStackTrace();
    recording.start();
    try {
      descend();
    } catch (StackOverflowError e) {
      mark("survived");
    }
  }

  private static void descend() {
    mark("deeper");
    descend();
  }

  private static void many() throws InterruptedException {
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int worker = i;
      workers.add(new Thread(() -> count(worker), "worker-" + worker));
    }
    workers.forEach(Thread::start);
    for (Thread worker : workers) {
      worker.join();
    }
  }

  private static void count(int worker) {
    for (int i = 0; i < EVENTS_PER_THREAD; i++) {
      Numbered event = new Numbered();
      event.worker = worker;
      event.number = i;
      event.commit();
    }
  }
}
