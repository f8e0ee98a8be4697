package jfrnative.programs;

import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.record;
import static jfrnative.programs.Scenarios.rotate;

import jdk.jfr.Event;
import jdk.jfr.Name;

/** Commits until the code is compiled, then goes on in a new chunk and on a new thread. */
public final class HotLoop {
  public static final int WARM_UP = 20_000;
  public static final int TOTAL = WARM_UP + 2_000;
  public static final String TEXT = "long enough for the string pool";

  @Name("test.Hot")
  static final class Hot extends Event {
    int number;
    String text = TEXT;
    Class<?> type;
  }

  public static void main(String[] args) throws Exception {
    record(
        "hot",
        recording -> {
          recording.start();
          loop(0, WARM_UP, String.class);
          rotate();
          loop(WARM_UP, WARM_UP + 1_000, Integer.class);
          inThread("late", () -> loop(WARM_UP + 1_000, TOTAL, Integer.class));
        });
  }

  private static void loop(int first, int end, Class<?> type) {
    for (int number = first; number < end; number++) {
      if (number % 2 == 0) {
        even(number, type);
      } else {
        emit(number, type);
      }
    }
  }

  private static void even(int number, Class<?> type) {
    emit(number, type);
  }

  private static void emit(int number, Class<?> type) {
    Hot event = new Hot();
    event.begin();
    event.number = number;
    event.type = type;
    event.commit();
  }
}
