package jfrnative.programs;

import static jfrnative.programs.Mark.mark;

import java.lang.reflect.Field;
import java.util.Set;

/** Commits the mark "main", and meets the end that its argument names. */
public final class Fatal {
  public static final String POOLED = "a text that is long enough for the pool";

  public enum End {
    CRASH,
    FULL_HEAP,
    HALT_WHILE_POOLING
  }

  private static Object[] hoard;

  public static void main(String[] args) throws Exception {
    mark("main");
    End end = End.valueOf(args[0]);
    if (end == End.CRASH) {
      crash();
    } else if (end == End.FULL_HEAP) {
      fillHeap();
    } else {
      haltWhilePooling();
    }
  }

  private static void crash() throws Exception {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    type.getMethod("putAddress", long.class, long.class).invoke(instance.get(null), 0L, 0L);
  }

  /** Leaves nothing for the shutdown hooks. */
  private static void fillHeap() {
    for (int size = 1 << 16; ; size /= 16) {
      try {
        for (; ; ) {
          Object[] more = new Object[size];
          more[0] = hoard;
          hoard = more;
        }
      } catch (OutOfMemoryError e) {
        if (size == 1) {
          throw e;
        }
      }
    }
  }

  /** Until JDK 17, a thread that pools a string takes this lock between showing its key and telling the VM. */
  private static void haltWhilePooling() throws Exception {
    String pool = "jdk.jfr.internal.StringPool" + (Runtime.version().feature() <= 17 ? "$SimpleStringIdPool" : "");
    synchronized (Class.forName(pool)) {
      Thread other =
          new Thread(
              () -> {
                mark(POOLED);
                mark(POOLED);
              });
      other.start();
      Scenarios.await("it stops", () -> Set.of(Thread.State.BLOCKED, Thread.State.TERMINATED).contains(other.getState()));
      mark(POOLED);
      Runtime.getRuntime().halt(Doomed.HALT_CODE);
    }
  }
}
