package jfrnative.image;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;

/**
 * The event classes that do not register themselves as the image runs. They are registered when jdk.jfr is first used.
 */
final class EarlyEvents {
  private static final List<Class<? extends Event>> CLASSES = new CopyOnWriteArrayList<>();

  private static boolean hasBegun;
  private static volatile boolean isDone;

  private EarlyEvents() {}

  @Platforms(Platform.HOSTED_ONLY.class)
  static synchronized void add(Class<? extends Event> type) {
    CLASSES.add(type);
    CLASSES.sort(Comparator.comparing(Class::getName));
  }

  /** Under the lock that registering takes anyway, so that nobody sees some of them missing. */
  static void registerOnce(Object metadataRepository) {
    if (isDone) {
      return;
    }
    synchronized (metadataRepository) {
      if (hasBegun) {
        return;
      }
      hasBegun = true;
      for (Class<? extends Event> type : CLASSES) {
        try {
          FlightRecorder.register(type);
        } catch (RuntimeException | InternalError e) {
          System.err.println("jfrnative: the event class " + type.getName() + " records no events: " + e.getMessage());
        }
      }
      isDone = true;
    }
  }
}
