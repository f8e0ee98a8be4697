package jfrnative.programs;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.dump;
import static jfrnative.programs.Scenarios.file;
import static jfrnative.programs.Scenarios.record;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.rotate;
import static jfrnative.programs.Scenarios.scenario;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/** Starts, stops, copies and trims recordings. Expects 1 MB as the memory size and as the chunk size. */
public final class Lifecycle {
  public static final int BULK_EVENTS = 20_000;
  // JDK 25 moves every string of over 128 characters out of its event, into the pool.
  private static final String BULK_PADDING = " ".repeat(120);

  public static void main(String[] args) throws Exception {
    // First, so that the recorder begins without a disk.
    recorded("memoryOnly", Lifecycle::memoryOnly);
    recorded("memoryOnlyKeepsTheNewest", Lifecycle::overflowMemory);
    scenario("startAndStop", Lifecycle::startAndStop);
    recorded("dumpAndCopyWhileRunning", Lifecycle::dumpAndCopy);
    recorded("concurrentRecordings", Lifecycle::concurrent);
    recorded("diskRecordingJoinsOneInMemory", Lifecycle::diskJoinsMemory);
    recorded("fullChunkRotates", Lifecycle::fillChunks);
    recorded("maxSize", Lifecycle::maxSize);
    recorded("maxAge", Lifecycle::maxAge);
    scenario("duration", Lifecycle::duration);
    recorded("delay", Lifecycle::delay);
    recorded("repositoryHasAJournal", Lifecycle::reportJournal);
  }

  private static void memoryOnly(Recording recording) throws Exception {
    recording.setToDisk(false);
    recording.start();
    mark("first");
    dump(recording, "memoryOnly-early");
    mark("second");
  }

  private static void overflowMemory(Recording recording) {
    recording.setToDisk(false);
    recording.start();
    bulk();
  }

  private static void startAndStop() throws Exception {
    try (Recording recording = new Recording()) {
      mark("before");
      recording.start();
      mark("during");
      recording.stop();
      mark("after");
      dump(recording, "startAndStop");
      try (InputStream stream = recording.getStream(null, null)) {
        Files.copy(stream, file("startAndStop-stream"));
      }
    }
  }

  private static void dumpAndCopy(Recording recording) throws Exception {
    recording.start();
    mark("1");
    dump(recording, "dumped");
    mark("2");
    try (Recording copy = recording.copy(true);
        Recording snapshot = FlightRecorder.getFlightRecorder().takeSnapshot()) {
      mark("3");
      dump(copy, "copied");
      dump(snapshot, "snapshot");
    }
  }

  private static void concurrent(Recording outer) throws Exception {
    outer.start();
    mark("outer");
    record(
        "inner",
        inner -> {
          inner.start();
          mark("both");
        });
    mark("outer again");
  }

  private static void diskJoinsMemory(Recording inMemory) throws Exception {
    inMemory.setToDisk(false);
    inMemory.start();
    mark("memory");
    record(
        "joined",
        onDisk -> {
          onDisk.start();
          mark("both");
        });
    mark("memory again");
  }

  private static void fillChunks(Recording recording) throws Exception {
    recording.start();
    bulk();
    await("a chunk is finished unasked", () -> recording.getSize() > 0);
  }

  private static void maxSize(Recording recording) {
    recording.setMaxSize(1);
    recording.start();
    mark("old");
    rotate();
    mark("new");
  }

  private static void maxAge(Recording recording) throws Exception {
    recording.setMaxAge(Duration.ofMillis(200));
    recording.start();
    mark("old");
    rotate();
    Thread.sleep(300);
    mark("new");
  }

  private static void duration() throws Exception {
    try (Recording recording = new Recording()) {
      recording.setDuration(Duration.ofMillis(300));
      recording.setDestination(file("duration"));
      recording.enable("jdk.ActiveRecording");
      recording.start();
      await("the recording ends by itself", () -> recording.getState() == RecordingState.CLOSED);
    }
  }

  private static void delay(Recording recording) throws Exception {
    Instant earliest = Instant.now().plusMillis(250);
    recording.scheduleStart(Duration.ofMillis(300));
    await("the recording starts by itself", () -> recording.getState() == RecordingState.RUNNING);
    check(recording.getStartTime().isAfter(earliest), recording.getStartTime() + " is after " + earliest);
    mark("started");
  }

  private static void reportJournal(Recording recording) throws Exception {
    recording.start();
    try (Stream<Path> repositories = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      mark(Boolean.toString(repositories.anyMatch(repository -> Files.isDirectory(repository.resolve("journal")))));
    }
  }

  private static void bulk() {
    for (int i = 0; i < BULK_EVENTS; i++) {
      mark(i + BULK_PADDING);
    }
  }
}
