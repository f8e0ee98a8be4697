package jfrnative.programs;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import jdk.jfr.Recording;

/** Lets one launch of a VM serve many tests. Each scenario is reported by the test method of the same name. */
public final class Scenarios {
  /** The suffix of a scenario's result file, which is empty if it passed and else holds the exception. */
  public static final String OUTCOME = ".outcome";

  /** Only a failing test waits this long. */
  public static final long PATIENCE_SECONDS = 60;

  public interface Action {
    void run() throws Exception;
  }

  public interface RecordingAction {
    void run(Recording recording) throws Exception;
  }

  private Scenarios() {}

  public static void scenario(String name, Action action) throws IOException {
    StringWriter failure = new StringWriter();
    try {
      action.run();
    } catch (Exception | AssertionError | LinkageError | InternalError e) {
      e.printStackTrace(new PrintWriter(failure));
    }
    Files.writeString(Path.of(name + OUTCOME), failure.toString());
  }

  /** A scenario that sets up and starts a new recording, which is then dumped to NAME.jfr. */
  public static void recorded(String name, RecordingAction action) throws IOException {
    scenario(name, () -> record(name, action));
  }

  public static void record(String name, RecordingAction action) throws Exception {
    try (Recording recording = new Recording()) {
      action.run(recording);
      if (recording.isToDisk()) {
        recording.stop(); // a recording in memory can be dumped only while it runs
      }
      dump(recording, name);
    }
  }

  public static void dump(Recording recording, String name) throws IOException {
    recording.dump(file(name));
  }

  public static Path file(String name) {
    return Path.of(name + ".jfr");
  }

  /** Ends the current chunk, as starting and stopping any recording does. Makes two new chunks. */
  public static void rotate() {
    try (Recording other = new Recording()) {
      other.start();
    }
  }

  public static void check(boolean condition, String expectation) {
    if (!condition) {
      throw new AssertionError("expected that " + expectation);
    }
  }

  public static void checkEquals(Object expected, Object actual) {
    check(Objects.equals(expected, actual), actual + " is " + expected);
  }

  public static void await(String expectation, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      check(System.nanoTime() - start < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS), expectation);
      Thread.sleep(20);
    }
  }

  public static void inThread(String name, Runnable body) throws InterruptedException {
    Thread thread = new Thread(body, name);
    thread.start();
    thread.join();
  }
}
