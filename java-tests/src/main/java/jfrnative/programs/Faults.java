package jfrnative.programs;

/** The natives of native-tests/faults, which the property "faults" names. Those for disk and clock need it preloaded. */
final class Faults {
  static {
    System.load(System.getProperty("faults"));
  }

  private Faults() {}

  static native void fillDisk(boolean on);

  static native void stallDisk(boolean on);

  static native void moveClock(long seconds);

  /** Returns the limit that was in force. */
  static native long limitFileSize(long bytes);

  /** Returns the limit that was in force. */
  static native long limitDescriptors(long count);

  /** Returns the child's status. It exits, or becomes a program that lists its descriptors in the file "inherited". */
  static native int fork(boolean exec);

  /** What malloc has given out and not got back. */
  static native long allocatedBytes();
}
