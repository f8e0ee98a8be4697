package jfrnative.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Logger;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.flightrecorder.CouldNotLoadRecordingException;
import org.openjdk.jmc.flightrecorder.JfrAttributes;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** Reads a file with the JDK's parser, and checks that JMC and jfr-converter see the same in it. */
final class Readers {
  /** JMC adds, renames and merges some of the JDK's event types, so only the tests' own are compared. */
  private static final String COMPARED_TYPES = "test.";

  /** A field, since a logger that nothing holds loses its filter. */
  private static final Logger JMC_FIELDS =
      Logger.getLogger("org.openjdk.jmc.flightrecorder.internal.parser.v1.ValueReaders$ReflectiveReader");

  static {
    // JMC says this of every chunk from JDK 21 on, HotSpot's too.
    JMC_FIELDS.setFilter(entry -> !entry.getMessage().contains("field with name 'virtual'"));
  }

  private record Site(String type, String topMethod) {}

  private Readers() {}

  static List<RecordedEvent> readWithAll(Path file) throws IOException, CouldNotLoadRecordingException {
    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    List<RecordedEvent> compared =
        events.stream().filter(event -> event.getEventType().getName().startsWith(COMPARED_TYPES)).toList();
    assertThat(sitesInJmc(file))
        .as("events as JMC reads them")
        .isEqualTo(compared.stream().collect(groupingBy(Readers::site, counting())));
    compareConverter(file, compared);
    return events;
  }

  private static Site site(RecordedEvent event) {
    List<RecordedFrame> frames = event.getStackTrace() == null ? List.of() : event.getStackTrace().getFrames();
    return new Site(event.getEventType().getName(), frames.isEmpty() ? null : frames.getFirst().getMethod().getName());
  }

  private static Map<Site, Long> sitesInJmc(Path file) throws IOException, CouldNotLoadRecordingException {
    Map<Site, Long> sites = new HashMap<>();
    for (IItemIterable items : JfrLoaderToolkit.loadEvents(new ByteArrayInputStream(Files.readAllBytes(file)))) {
      String type = items.getType().getIdentifier();
      if (type.startsWith(COMPARED_TYPES)) {
        var stacks = JfrAttributes.EVENT_STACKTRACE.getAccessor(items.getType());
        for (IItem item : items) {
          IMCStackTrace stack = stacks == null ? null : stacks.getMember(item);
          boolean none = stack == null || stack.getFrames().isEmpty();
          String topMethod = none ? null : stack.getFrames().getFirst().getMethod().getMethodName();
          sites.merge(new Site(type, topMethod), 1L, Long::sum);
        }
      }
    }
    return sites;
  }

  /** The converter skips events that it does not know, but reads the pools, by position. */
  private static void compareConverter(Path file, List<RecordedEvent> events) throws IOException {
    Set<String> topMethods = new HashSet<>();
    Set<String> threads = new HashSet<>();
    try (JfrReader reader = new JfrReader(file.toString())) {
      reader.stopAtNewChunk = true;
      while (reader.hasMoreChunks()) {
        reader.readAllEvents();
        reader.threads.forEach((id, name) -> threads.add(name));
        reader.stackTraces.forEach(
            (id, stack) -> {
              MethodRef top = stack.methods.length == 0 ? null : reader.methods.get(stack.methods[0]);
              if (top != null) {
                topMethods.add(new String(reader.symbols.get(top.name), UTF_8));
              }
            });
      }
      assertThat(reader.incomplete()).as("jfr-converter finds the file incomplete").isFalse();
    }
    assertThat(events.stream().map(event -> site(event).topMethod()).filter(Objects::nonNull).distinct())
        .as("methods that jfr-converter knows")
        .allMatch(topMethods::contains);
    assertThat(events.stream().map(event -> event.getThread().getJavaName()).distinct())
        .as("threads that jfr-converter knows")
        .allMatch(threads::contains);
  }
}
