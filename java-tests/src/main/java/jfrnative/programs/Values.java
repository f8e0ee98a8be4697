package jfrnative.programs;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.recorded;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import jdk.jfr.Event;
import jdk.jfr.Name;

/** Everything that an event can carry: fields, times, stacks and threads. */
public final class Values {
  public static final String ODD_NAME = "größe\uD835\uDC9C";
  public static final int STACK_DEPTH = 64;

  /** jdk.jfr pools a string of 17 to 127 characters when it sees it again. */
  public static final List<String> STRINGS =
      Arrays.asList(
          null,
          "",
          "a",
          "nul\0inside",
          "grüße ÿ",
          "日本語",
          "\uD83D\uDE00",
          "lone \uD800",
          "\"\\\r\n\t%s{}",
          "pooled, and only ASCII",
          "pooled, with a nul\0inside",
          "pooled, with grüße and ÿ",
          "pooled, with 日本語 and \uD83D\uDE00",
          "pooled, with a lone \uDC00 surrogate",
          "x".repeat(16),
          "x".repeat(127),
          "x".repeat(128),
          "é".repeat(20_000));

  /** Larger than a thread's buffer and than a global one. */
  public static final String HUGE = "0123456789".repeat(70_000);

  public static final List<Class<?>> CLASSES =
      Arrays.asList(null, String.class, Values.class, int.class, void.class, long[].class, Values[][].class);

  @Name("test.Primitives")
  static final class Primitives extends Event {
    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;

    static void emit(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
      Primitives event = new Primitives();
      event.z = z;
      event.b = b;
      event.c = c;
      event.s = s;
      event.i = i;
      event.j = j;
      event.f = f;
      event.d = d;
      event.commit();
    }
  }

  @Name("test.References")
  static final class References extends Event {
    Class<?> type;
    Thread thread;

    static void emit(Class<?> type, Thread thread) {
      References event = new References();
      event.type = type;
      event.thread = thread;
      event.commit();
    }
  }

  public static void main(String[] args) throws Exception {
    during("primitives", Values::primitives);
    during("strings", () -> STRINGS.forEach(text -> List.of(1, 2, 3).forEach(time -> mark(text))));
    during("hugeEvent", () -> List.of("before", HUGE, "after").forEach(Mark::mark));
    during("classes", () -> CLASSES.forEach(type -> References.emit(type, null)));
    during("threads", Values::threads);
    during("oddNames", () -> inThread(ODD_NAME, Values::größe𝒜));
    during("times", Values::times);
    during("stacks", Values::stacks);
  }

  private static void during(String name, Scenarios.Action action) throws Exception {
    recorded(
        name,
        recording -> {
          recording.start();
          action.run();
        });
  }

  private static void primitives() {
    Primitives.emit(false, Byte.MIN_VALUE, '\0', Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, -0f, Double.NaN);
    Primitives.emit(true, Byte.MAX_VALUE, '\uffff', Short.MAX_VALUE, Integer.MAX_VALUE, Long.MAX_VALUE, 1.5f, 1e300);
  }

  private static void threads() throws InterruptedException {
    Semaphore release = new Semaphore(0);
    Thread idle = new Thread(new ThreadGroup("idlers"), release::acquireUninterruptibly, "never commits");
    idle.start();
    References.emit(null, Thread.currentThread());
    References.emit(null, idle);
    References.emit(null, null);
    release.release();
    idle.join();
    inThread("twin", () -> mark("first twin"));
    inThread("twin", () -> mark("second twin"));
  }

  private static void größe𝒜() {
    mark("odd");
  }

  private static void times() throws InterruptedException {
    Mark event = new Mark();
    Instant before = Instant.now();
    event.begin();
    Thread.sleep(100);
    event.end();
    event.text = before + " " + Instant.now();
    event.commit();
  }

  private static void stacks() throws Exception {
    inThread("shallow", () -> recurse(3, "shallow"));
    recurse(2 * STACK_DEPTH, "deep");
    mark("one line");
    mark("next line");
    Class.forName(Initialiser.class.getName());
  }

  private static void recurse(int depth, String text) {
    if (depth == 1) {
      mark(text);
    } else {
      recurse(depth - 1, text);
    }
  }

  private static final class Initialiser {
    static {
      mark("below a native method");
    }
  }
}
