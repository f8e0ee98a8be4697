package jfrnative.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import jfrnative.programs.Loading;
import jfrnative.programs.Mark;
import jfrnative.programs.image.Imaged;

/** A recording that passed all three readers, as a whole and with each chunk cut out alone. */
public record Recorded(Path file, List<Chunk> chunks, List<RecordedEvent> events) {
  private static final List<String> LAUNCHERS = List.of(Loading.class.getName(), Imaged.class.getName());

  /**
   * @param ours whether jfrnative, and not HotSpot's recorder, must have written it
   */
  public static Recorded read(Path file, boolean ours) {
    return read(file, ours, false);
  }

  /** One of ours, from which whole chunks may be missing. */
  public static Recorded readAfterOutage(Path file) {
    return read(file, true, true);
  }

  private static Recorded read(Path file, boolean ours, boolean mayHaveGaps) {
    List<Chunk> chunks = within(file, () -> Chunk.split(Files.readAllBytes(file)));
    assertThat(chunks).as("chunks of %s", file).isNotEmpty();
    int eventsInChunks = 0;
    for (int i = 0; i < chunks.size(); i++) {
      Chunk chunk = chunks.get(i);
      Chunk previous = i == 0 || mayHaveGaps ? null : chunks.get(i - 1);
      eventsInChunks +=
          within(
              "chunk " + i + " of " + file,
              () -> {
                checkHeader(chunk, previous, ours);
                if (ours) { // HotSpot leaves out the odd thread
                  References.check(chunk);
                }
                return chunks.size() == 1 ? 0 : countAlone(chunk, file.resolveSibling("chunk-being-checked"));
              });
    }
    List<RecordedEvent> events = within(file, () -> Readers.readWithAll(file));
    if (chunks.size() > 1) {
      assertThat(events.size()).as("events of %s, against its chunks", file).isEqualTo(eventsInChunks);
    }
    return new Recorded(file, chunks, events);
  }

  /** For a test that reads very many: checks our headers and references, and asks the JDK's parser alone. */
  public static Recorded readQuickly(Path file) {
    return within(
        file,
        () -> {
          List<Chunk> chunks = Chunk.split(Files.readAllBytes(file));
          for (int i = 0; i < chunks.size(); i++) {
            checkHeader(chunks.get(i), i == 0 ? null : chunks.get(i - 1), true);
            References.check(chunks.get(i));
          }
          return new Recorded(file, chunks, RecordingFile.readAllEvents(file));
        });
  }

  /** The events of one type, in the order in which they ended. */
  public List<RecordedEvent> events(String type) {
    return events.stream()
        .filter(event -> event.getEventType().getName().equals(type))
        .sorted(Comparator.comparing(RecordedEvent::getEndTime))
        .toList();
  }

  /** Whether the JDK that recorded has this type of event. */
  public boolean knows(String type) {
    return within(
        file,
        () -> {
          try (RecordingFile reader = new RecordingFile(file)) {
            return reader.readEventTypes().stream().anyMatch(known -> known.getName().equals(type));
          }
        });
  }

  public RecordedEvent only(String type) {
    List<RecordedEvent> found = events(type);
    assertThat(found).as("%s in %s", type, file).hasSize(1);
    return found.getFirst();
  }

  /** Those with this value in a field, which may be nested, as in "thread.javaName". */
  public List<RecordedEvent> where(String type, String field, Object value) {
    return events(type).stream().filter(event -> value.equals(event.getValue(field))).toList();
  }

  public RecordedEvent only(String type, String field, Object value) {
    List<RecordedEvent> found = where(type, field, value);
    assertThat(found).as("%s with %s = %s in %s", type, field, value, file).hasSize(1);
    return found.getFirst();
  }

  public List<Object> values(String type, String field) {
    return events(type).stream().map(event -> event.<Object>getValue(field)).toList();
  }

  /** The texts of the {@link Mark} events. */
  public List<String> marks() {
    return events(Mark.NAME).stream().map(event -> event.getString("text")).toList();
  }

  public RecordedEvent mark(String text) {
    List<RecordedEvent> found = events(Mark.NAME).stream().filter(e -> text.equals(e.getString("text"))).toList();
    assertThat(found).as("mark '%s' in %s", text, file).hasSize(1);
    return found.getFirst();
  }

  public byte[] bytes() {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The method names of an event's stack, innermost first, without those of lambdas and of {@link Loading}. */
  public static List<String> methods(RecordedEvent event) {
    assertThat(event.getStackTrace()).as("stack of %s", event).isNotNull();
    return event.getStackTrace().getFrames().stream()
        .map(RecordedFrame::getMethod)
        .filter(method -> !method.isHidden() && !LAUNCHERS.contains(method.getType().getName()))
        .map(RecordedMethod::getName)
        .toList();
  }

  private static void checkHeader(Chunk chunk, Chunk previous, boolean ours) {
    assertThat(chunk.isOurs()).as("written by jfrnative").isEqualTo(ours);
    assertThat(chunk.isFinished()).as("finished").isTrue();
    assertThat(chunk.durationNanos()).as("duration").isPositive();
    if (previous != null) {
      assertThat(chunk.startNanos()).as("start").isEqualTo(previous.startNanos() + previous.durationNanos());
    }
  }

  private static int countAlone(Chunk chunk, Path scratch) throws Exception {
    int count = Readers.readWithAll(Files.write(scratch, chunk.bytes())).size();
    Files.delete(scratch);
    return count;
  }

  private static <T> T within(Object place, Callable<T> check) {
    try {
      return check.call();
    } catch (Exception | AssertionError | InternalError e) {
      throw new AssertionError("In " + place + ": " + e, e);
    }
  }
}
