import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Predicate;

import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** Times Wide's workloads, and counts their events. With {@code -Dbare=true} nothing records. */
final class Meter {
    interface Work { void run(int count) throws Exception; }

    private Meter() {}

    /** Warming up takes no longer for a scale above 1. */
    static void measure(int usualCount, double scale, Work work) throws Exception {
        for (int round = 0; round < 3; round++) record((int) (usualCount * Math.min(scale, 1) / 3), work, false);
        record((int) (usualCount * scale), work, true);
    }

    static void record(int count, Work work, boolean reports) throws Exception {
        try (Recording recording = start()) {
            long begin = System.nanoTime();
            work.run(count);
            double cost = System.nanoTime() - begin;
            if (recording != null) recording.stop();
            double total = System.nanoTime() - begin;
            if (reports) report("ns/event", kept(recording, count), cost / count, total / count);
        }
    }

    /** Null if nothing records. */
    static Recording start() {
        if (Boolean.getBoolean("bare")) return null;
        Recording recording = new Recording();
        recording.start();
        return recording;
    }

    static double kept(Recording recording, int committed) throws Exception {
        return recording == null ? 1 : eventsIn(recording) / committed;
    }

    static double eventsIn(Recording recording) throws Exception {
        Path file = Files.createTempFile("wide", ".jfr");
        recording.dump(file);
        long count = count(file, event -> event.getEventType().getName().startsWith("wide."));
        Files.delete(file);
        return count;
    }

    static long count(Path file, Predicate<RecordedEvent> counts) throws IOException {
        long[] count = {0};
        try (EventStream in = EventStream.openFile(file)) {
            in.setOrdered(false);
            in.setReuse(true);
            in.onEvent(event -> count[0] += counts.test(event) ? 1 : 0);
            in.start();
        }
        return count[0];
    }

    static void report(String unit, double kept, double cost) {
        report(unit, kept, cost, cost);
    }

    static void report(String unit, double kept, double cost, double total) {
        System.out.printf(Locale.ROOT, "wide %s %.9f %.3f %.3f%n", unit, kept, cost, total);
    }
}
