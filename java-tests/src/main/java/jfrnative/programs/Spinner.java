package jfrnative.programs;

import java.io.IOException;

/** Spends its time on one line of an inlined method, until it gets input. Prints that line's number once it is warm. */
public final class Spinner {
  private static final int WARM_UP_CALLS = 3000;

  static long result = 1;

  public static void main(String[] arguments) throws IOException {
    for (int calls = 0; System.in.available() == 0; calls++) {
      result = spin(result);
      if (calls == WARM_UP_CALLS) {
        try {
          divide(0, 0);
        } catch (ArithmeticException e) {
          System.out.println("hot line " + e.getStackTrace()[0].getLineNumber());
        }
      }
    }
  }

  static long spin(long value) {
    for (int i = 1; i < 10_000; i++) {
      value = divide(value, i);
    }
    return value;
  }

  private static long divide(long value, long divisor) {
    return Long.MAX_VALUE / (value + divisor | divisor) >>> 1;
  }
}
