package jfrnative.programs;

import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.record;
import static jfrnative.programs.Scenarios.rotate;

import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Event;
import jdk.jfr.Name;

/**
 * Commits from several threads while chunks rotate, threads end and classes unload. All that an event carries follows
 * from its number, so a reader can tell whether it is whole. The argument is the number of rounds.
 */
public final class Stress {
  public static final int WORKERS = 4;
  public static final int EVENTS_PER_ROUND = 100;
  public static final int CHUNKS_PER_ROUND = 2;
  public static final int PATH_BITS = 6;
  private static final int ROUNDS_PER_THREAD = 5;

  @Name("test.Stress")
  static final class Numbered extends Event {
    int worker;
    int number;
    String text;
    Class<?> type;
  }

  private final int worker;
  private final Semaphore allowance = new Semaphore(0);

  private Stress(int worker) {
    this.worker = worker;
  }

  /** Some texts recur for the whole run, and others only for a while. */
  public static String text(int number) {
    return "a string for the pool, " + (number % 2 == 0 ? number % 10 : -number / 50);
  }

  /** Names both the thread and the class loader of an event. */
  public static String owner(int worker, int number) {
    return "worker-" + worker + "-" + number / (ROUNDS_PER_THREAD * EVENTS_PER_ROUND);
  }

  public static void main(String[] args) throws Exception {
    int rounds = Integer.parseInt(args[0]);
    ExecutorService executor = Executors.newFixedThreadPool(WORKERS);
    try {
      record(
          "stress",
          recording -> {
            recording.start();
            run(executor, rounds);
          });
    } finally {
      executor.shutdown();
    }
  }

  private static void run(ExecutorService executor, int rounds) throws Exception {
    List<Stress> workers = new ArrayList<>();
    List<Future<?>> results = new ArrayList<>();
    for (int i = 0; i < WORKERS; i++) {
      Stress worker = new Stress(i);
      workers.add(worker);
      results.add(executor.submit((Callable<?>) () -> worker.work(rounds * EVENTS_PER_ROUND)));
    }
    for (int round = 0; round < rounds; round++) {
      workers.forEach(worker -> worker.allowance.release(EVENTS_PER_ROUND));
      rotate();
      if (round % 10 == 9) {
        System.gc();
      }
      // Keeps the workers from falling behind, and so from doing most of their work after the last rotation.
      while (workers.stream().anyMatch(worker -> worker.allowance.availablePermits() > EVENTS_PER_ROUND / 2)
          && results.stream().noneMatch(Future::isDone)) {
        Thread.sleep(1);
      }
    }
    for (Future<?> result : results) {
      result.get();
    }
  }

  private Void work(int total) throws IOException, ClassNotFoundException, InterruptedException {
    int perThread = ROUNDS_PER_THREAD * EVENTS_PER_ROUND;
    for (int next = 0; next < total; next += perThread) {
      int first = next;
      try (URLClassLoader loader = Loaders.isolated(owner(worker, first))) {
        Class<?> type = loader.loadClass(Loaders.class.getName());
        inThread(loader.getName(), () -> commitRange(first, Math.min(total, first + perThread), type));
      }
    }
    return null;
  }

  private void commitRange(int first, int end, Class<?> type) {
    for (int number = first; number < end; number++) {
      allowance.acquireUninterruptibly();
      commit(worker, number, type);
      if (number % 4 == 0) {
        LockSupport.parkNanos(100_000); // spreads the commits over the whole of a rotation
      }
    }
  }

  static void commit(int worker, int number, Class<?> type) {
    Numbered event = new Numbered();
    event.worker = worker;
    event.number = number;
    event.text = text(number);
    event.type = type;
    descend(event, 0);
  }

  /** Spells the low bits of the event's number in its stack. */
  private static void descend(Numbered event, int bit) {
    if (bit == PATH_BITS) {
      event.commit();
    } else if ((event.number >> bit & 1) == 0) {
      zero(event, bit + 1);
    } else {
      one(event, bit + 1);
    }
  }

  private static void zero(Numbered event, int bit) {
    descend(event, bit);
  }

  private static void one(Numbered event, int bit) {
    descend(event, bit);
  }
}
