package jfrnative.programs.streaming;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.rotate;
import static jfrnative.programs.Scenarios.scenario;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingStream;
import jfrnative.programs.Mark;

/** Reads its own events as they happen. Prints its repository first, and ends on a line from its input. */
public final class Streams {
  public static final String POOLED = "long enough for the string pool";
  public static final List<String> BATCH = List.of("short", POOLED, POOLED, POOLED);
  public static final int BATCHES = 3;

  @Name("test.Late")
  static final class Late extends Event {
    Class<?> type = Streams.class;
  }

  private static final BlockingQueue<RecordedEvent> RECEIVED = new LinkedBlockingQueue<>();

  public static void main(String[] args) throws Exception {
    try (RecordingStream stream = new RecordingStream()) {
      stream.setReuse(false);
      stream.onEvent(Mark.NAME, RECEIVED::add);
      stream.onEvent("test.Late", RECEIVED::add);
      stream.onEvent("test.Late", event -> mark("from the stream's thread"));
      stream.startAsync();
      System.out.println("repository " + System.getProperty("jdk.jfr.repository"));

      scenario("eventsArriveBeforeTheChunkEnds", Streams::batch);
      scenario("constantsOfAnEarlierFlushStillResolve", Streams::batch);
      scenario("typeRegisteredInMidStream", Streams::lateType);
      rotate();
      scenario("streamFollowsRotationAndSkipsItsOwnThread", Streams::batch);
      System.out.println("done");
      new BufferedReader(new InputStreamReader(System.in, "UTF-8")).readLine();
    }
  }

  private static void batch() throws Exception {
    for (String text : BATCH) {
      mark(text);
    }
    for (String text : BATCH) {
      RecordedEvent event = next();
      checkEquals(text, event.getString("text"));
      checkEquals("main", event.getThread().getJavaName());
      checkEquals("batch", event.getStackTrace().getFrames().get(1).getMethod().getName());
    }
  }

  private static void lateType() throws Exception {
    new Late().commit();
    checkEquals(Streams.class.getName(), next().getClass("type").getName());
  }

  private static RecordedEvent next() throws Exception {
    await("an event arrives", () -> !RECEIVED.isEmpty());
    return RECEIVED.remove();
  }
}
