package jfrnative.programs;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.rotate;
import static jfrnative.programs.Scenarios.scenario;

import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Period;

/** The least that every VM must do, inside a recording that the command line started. */
public final class Basics {
  public static final String POOLED = "long enough for the string pool";
  public static final String SECRET = "open-sesame";

  @Name("test.Order")
  static final class Order extends Event {
    int line;
    Class<?> type = Basics.class;
  }

  @Name("test.Heartbeat")
  @Period("50 ms")
  static final class Heartbeat extends Event {}

  public static void main(String[] args) throws Exception {
    scenario("customEventHasItsStack", Basics::placeOrder);
    scenario("eventNamesItsThread", () -> inThread("short-lived", () -> mark("from a thread")));
    scenario("constantsSurviveRotation", Basics::aroundRotation);
    scenario("periodicHookRuns", Basics::heartbeats);
    scenario("secretInAJavaSideEventIsMasked", () -> new ProcessBuilder("true", "--token=" + SECRET).start().waitFor());
  }

  private static void placeOrder() {
    Order order = new Order();
    order.line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    order.commit();
  }

  private static void aroundRotation() {
    for (int i = 0; i < 6; i++) {
      mark(POOLED);
      if (i == 2) {
        rotate();
      }
    }
  }

  private static void heartbeats() throws Exception {
    AtomicInteger beats = new AtomicInteger();
    Runnable hook =
        () -> {
          new Heartbeat().commit();
          beats.incrementAndGet();
        };
    FlightRecorder.addPeriodicEvent(Heartbeat.class, hook);
    await("the hook runs three times", () -> beats.get() >= 3);
    FlightRecorder.removePeriodicEvent(hook);
  }
}
