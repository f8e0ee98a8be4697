package com.oracle.svm.hosted;

/** Takes the place of the builder's class of this name, which needs a native library inside the JDK's folder. */
public final class ProgressReporterCHelper {
  private static final int COLUMNS = 120;

  private ProgressReporterCHelper() {}

  public static int getTerminalWindowColumnsClamped() {
    return COLUMNS;
  }

  /** Negative, so that the builder's report leaves the figure out. */
  public static long getPeakRSS() {
    return -1;
  }
}
