package jfrnative.programs;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;

/**
 * Churns threads, class loaders, event types, recordings, stacks and strings for the minutes that its argument gives,
 * on an eighth of a core. It fails if the last third of that time takes more of anything than the second third did.
 */
public final class Soak {
  private static final int THREADS_PER_ROUND = 4;
  private static final int EVENTS_PER_THREAD = 500;
  private static final int ROUNDS_PER_RECORDING = 10;
  private static final int PATH_BITS = 28;
  private static final int REST_PER_WORK = 7;
  private static final long MB = 1 << 20;

  @Name("test.Unique")
  static final class Unique extends Event {
    int number;
    String first;
    String again;
    Class<?> type;
  }

  /** Sweeps make memory a sawtooth, so its troughs are compared with troughs and its peaks with peaks. */
  private static final class Gauge {
    final String name;
    final Callable<Long> reading;
    final ToLongFunction<LongSummaryStatistics> summary;
    final long allowance;
    final List<LongSummaryStatistics> thirds = new ArrayList<>();

    Gauge(String name, Callable<Long> reading, ToLongFunction<LongSummaryStatistics> summary, long allowance) {
      this.name = name;
      this.reading = reading;
      this.summary = summary;
      this.allowance = allowance;
      Stream.generate(LongSummaryStatistics::new).limit(3).forEach(thirds::add);
    }

    boolean report() {
      long[] values = thirds.stream().mapToLong(summary).toArray();
      boolean flat = thirds.get(1).getCount() > 0 && values[2] <= values[1] + allowance;
      System.out.printf("| %s | %,d | %,d | %,d | %s |%n", name, values[0], values[1], values[2], flat ? "flat" : "GROWS");
      return flat;
    }
  }

  private static int events;

  public static void main(String[] args) throws Exception {
    long length = (long) (Double.parseDouble(args[0]) * TimeUnit.MINUTES.toNanos(1));
    List<Gauge> gauges =
        List.of(
            new Gauge("Least malloc'ed bytes", Faults::allocatedBytes, LongSummaryStatistics::getMin, 4 * MB),
            new Gauge("Most resident bytes", Soak::residentBytes, LongSummaryStatistics::getMax, 24 * MB),
            new Gauge("Fewest mappings", Soak::mappings, LongSummaryStatistics::getMin, 16),
            new Gauge("Fewest descriptors", () -> entries("fd"), LongSummaryStatistics::getMin, 0),
            new Gauge("Fewest threads", () -> entries("task"), LongSummaryStatistics::getMin, 0));
    int round = 0;
    try (Recording continuous = new Recording(Configuration.getConfiguration("profile"))) {
      continuous.setMaxSize(30 * MB);
      continuous.start();
      long start = System.nanoTime();
      long minutes = 0;
      for (long elapsed = 0; elapsed < length; elapsed = System.nanoTime() - start) {
        Duration before = cpuTime();
        churn(round++);
        for (Gauge gauge : gauges) {
          gauge.thirds.get((int) (elapsed * 3 / length)).accept(gauge.reading.call());
        }
        if (TimeUnit.NANOSECONDS.toMinutes(elapsed) > minutes) {
          System.out.printf(
              "minute %d: round %d, %d MB malloc'ed, %d MB resident%n",
              ++minutes, round, Faults.allocatedBytes() / MB, residentBytes() / MB);
        }
        Thread.sleep(cpuTime().minus(before).toMillis() * REST_PER_WORK);
      }
    }
    System.out.printf(
        "%n%,d threads, %,d class loaders, %,d recordings and %,d unique stacks%n%n",
        round * THREADS_PER_ROUND, round, round / ROUNDS_PER_RECORDING, events);
    System.out.println("| | First third | Second | Last | |\n|---|---|---|---|---|");
    System.exit(gauges.stream().map(Gauge::report).reduce(true, Boolean::logicalAnd) ? 0 : 1);
  }

  private static void churn(int round) throws Exception {
    try (URLClassLoader loader = Loaders.isolated("loader-" + round)) {
      Class<?> type = loader.loadClass(Doomed.Late.class.getName());
      ((IntConsumer) type.getConstructor().newInstance()).accept(round);
      for (int i = 0; i < THREADS_PER_ROUND; i++) {
        Scenarios.inThread("thread-" + round + "-" + i, () -> commitUnique(type));
      }
    }
    if (round % ROUNDS_PER_RECORDING == ROUNDS_PER_RECORDING - 1) {
      System.gc();
      Scenarios.record("soak", Recording::start);
    }
  }

  private static void commitUnique(Class<?> type) {
    for (int i = 0; i < EVENTS_PER_THREAD; i++) {
      Unique event = new Unique();
      event.number = events++;
      event.first = event.again = "a string for the pool, ".concat(Integer.toString(event.number));
      event.type = type;
      descend(event, 0);
    }
  }

  /** Spells the event's number in the lines of its stack. */
  private static void descend(Unique event, int bit) {
    if (bit == PATH_BITS) {
      event.commit();
    } else if ((event.number >> bit & 1) == 0) {
      descend(event, bit + 1);
    } else {
      descend(event, 1 + bit);
    }
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static long residentBytes() throws IOException {
    String line = Files.readString(Path.of("/proc/self/status")).split("VmRSS:")[1];
    return Long.parseLong(line.substring(0, line.indexOf("kB")).strip()) * 1024;
  }

  private static long mappings() throws IOException {
    long lines = 0;
    for (byte character : Files.readAllBytes(Path.of("/proc/self/maps"))) {
      lines += character == '\n' ? 1 : 0;
    }
    return lines;
  }

  private static long entries(String folder) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc/self", folder))) {
      return entries.count();
    }
  }
}
