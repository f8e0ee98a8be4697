package jfrnative.programs;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import jdk.jfr.Recording;

/** Has the heap collected, with a known amount alive, and ends by System.exit if it is given an argument. */
public final class Garbage {
  public static final int KEPT_BYTES = 16 << 20;
  public static final int YOUNG_BYTES = 200 << 10;

  private static volatile Object kept;
  private static volatile Object litter;

  private Garbage() {}

  public static void main(String[] arguments) throws Exception {
    Recording recording = new Recording();
    for (String type :
        ("GarbageCollection YoungGarbageCollection OldGarbageCollection GCPhasePause GCHeapSummary MetaspaceSummary"
            + " SystemGC Shutdown GCCPUTime TenuringDistribution")
            .split(" ")) {
      recording.enable("jdk." + type).withoutThreshold().withStackTrace();
    }
    recording.setDestination(Scenarios.file("garbage"));
    recording.start();
    kept = new byte[YOUNG_BYTES];
    for (long before = collections(); collections() < before + 2;) {
      litter = new byte[64 << 10];
    }
    kept = new byte[KEPT_BYTES];
    System.gc();
    kept = null;
    System.gc();
    if (arguments.length > 0) {
      System.exit(0);
    }
  }

  private static long collections() {
    long count = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      count += collector.getCollectionCount();
    }
    return count;
  }
}
