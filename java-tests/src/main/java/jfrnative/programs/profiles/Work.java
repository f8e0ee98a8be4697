package jfrnative.programs.profiles;

import java.time.Duration;

/** Work whose cost is known. */
public final class Work {
  static volatile long number = 1;
  static volatile Object object;

  private Work() {}

  /** Spends 80% of its time in heavy() and 20% in light(). Once compiled, neither has a safepoint. */
  public static void split(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    while (System.nanoTime() < end) {
      number = light(heavy(number));
    }
  }

  private static long heavy(long value) {
    for (int i = 0; i < 40_000; i++) {
      value = value * 6364136223846793005L + (value >>> 7);
    }
    return value;
  }

  private static long light(long value) {
    for (int i = 0; i < 10_000; i++) {
      value = value * 6364136223846793005L + (value >>> 7);
    }
    return value;
  }

  /** Allocates three bytes in long[] for each in int[]. */
  static void allocate(long bytes) {
    for (long done = 0; done < bytes; done += 4 * 1024) {
      object = new long[382];
      object = new int[252];
    }
  }
}
