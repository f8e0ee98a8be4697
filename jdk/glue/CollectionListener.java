package jfrnative;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Passes on what the collectors' beans announce. */
final class CollectionListener implements NotificationListener {
  private final long address;
  private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
  private final Set<String> heapPools = new HashSet<>();

  CollectionListener(long address) {
    this.address = address;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP) {
        heapPools.add(pool.getName());
      }
    }
  }

  void turn(boolean on) throws ListenerNotFoundException {
    for (GarbageCollectorMXBean collector : collectors) {
      NotificationEmitter emitter = (NotificationEmitter) collector;
      if (on) {
        emitter.addNotificationListener(this, null, null);
      } else {
        emitter.removeNotificationListener(this);
      }
    }
  }

  /** The collections and pauses so far. */
  long count() {
    long count = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      count += Math.max(0, collector.getCollectionCount());
    }
    return count;
  }

  @Override
  public void handleNotification(Notification notification, Object handback) {
    GarbageCollectionNotificationInfo news =
        GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
    GcInfo info = news.getGcInfo();
    collected(address, news.getGcName(), news.getGcAction(), news.getGcCause(), notification.getTimeStamp(),
        info.getDuration(), sizes(info.getMemoryUsageBeforeGc()), sizes(info.getMemoryUsageAfterGc()));
  }

  /** Used and committed bytes of the heap, the metaspace and the class space; -1 where there is no such pool. */
  private long[] sizes(Map<String, MemoryUsage> pools) {
    long[] sizes = {0, 0, -1, -1, -1, -1};
    for (Map.Entry<String, MemoryUsage> pool : pools.entrySet()) {
      String name = pool.getKey();
      int at = heapPools.contains(name)           ? 0
          : name.equals("Metaspace")              ? 2
          : name.equals("Compressed Class Space") ? 4
                                                  : -1;
      if (at >= 0) {
        sizes[at] = Math.max(0, sizes[at]) + pool.getValue().getUsed();
        sizes[at + 1] = Math.max(0, sizes[at + 1]) + pool.getValue().getCommitted();
      }
    }
    return sizes;
  }

  private static native void collected(
      long address, String name, String action, String cause, long endMillis, long millis, long[] before, long[] after);
}
