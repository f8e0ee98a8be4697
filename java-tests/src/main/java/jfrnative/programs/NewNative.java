package jfrnative.programs;

import static jfrnative.programs.Scenarios.record;

import java.lang.reflect.InvocationTargetException;

/** Records on a JDK whose class JVM has been given a native, and calls that. */
public final class NewNative {
  public static final String NAME = "yetToBeInvented";

  public static void main(String[] args) throws Exception {
    record(
        "recorded",
        recording -> {
          recording.start();
          for (int i = 0; i < 2; i++) {
            try {
              Class.forName("jdk.jfr.internal.JVM").getMethod(NAME, double.class).invoke(null, 1.5);
            } catch (InvocationTargetException e) {
              Mark.mark(e.getCause().getClass().getSimpleName());
            }
          }
        });
  }
}
