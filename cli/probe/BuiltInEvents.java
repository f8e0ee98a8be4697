package jfrnative.probe;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Finds the JDK's event types of which this VM gives no events. The library knows most; the rest are provoked. */
final class BuiltInEvents {
    private static final String PREFIX = "jdk.";
    private static final String NO_BINDING = "this VM does not let its own natives be bound anew";

    /** Types that come or stay away together, with the cause if they stay away. The first of each is provoked. */
    private static final Map<List<String>, String> FAMILIES = Map.of(
            List.of("FileWrite", "FileRead", "FileForce", "SocketRead", "SocketWrite", "JavaErrorThrow",
                    "JavaExceptionThrow", "ExceptionStatistics"),
            "they need a VM that can retransform the JDK's classes, through JVMTI or java.lang.instrument",
            List.of("GarbageCollection", "YoungGarbageCollection", "OldGarbageCollection", "GCPhasePause",
                    "GCHeapSummary", "MetaspaceSummary"),
            "this VM told of no collection after System.gc()",
            List.of("SystemGC"), NO_BINDING,
            List.of("ThreadStart"), NO_BINDING,
            List.of("ThreadSleep"), NO_BINDING);

    private BuiltInEvents() {}

    /** A line for each cause: the cause, a tab, and the types that have no events because of it. */
    static String lacking(Path folder) throws IOException, InterruptedException {
        Set<String> seen = provoke(folder);
        Map<String, Set<String>> byCause = new TreeMap<>();
        for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
            if (type.getName().startsWith(PREFIX)) {
                String name = type.getName().substring(PREFIX.length());
                String cause = whyLacking(name, seen);
                if (cause != null) {
                    byCause.computeIfAbsent(cause, key -> new TreeSet<>()).add(name);
                }
            }
        }
        StringBuilder lines = new StringBuilder();
        byCause.forEach((cause, types) -> lines.append(cause + "\t" + String.join(" ", types) + "\n"));
        return lines.toString();
    }

    private static String whyLacking(String name, Set<String> seen) {
        String cause = Probe.whyLacking(name);
        for (List<String> family : FAMILIES.keySet()) {
            if (cause == null && family.contains(name) && !seen.contains(PREFIX + family.get(0))) {
                cause = FAMILIES.get(family);
            }
        }
        return cause;
    }

    private static Set<String> provoke(Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("built-in.jfr");
        try (Recording recording = new Recording()) {
            FAMILIES.keySet().forEach(family -> recording.enable(PREFIX + family.get(0)).withoutThreshold());
            recording.start();
            try (FileOutputStream out = new FileOutputStream(folder.resolve("written").toFile())) {
                out.write(0);
            }
            System.gc();
            Thread thread = new Thread();
            thread.start();
            thread.join();
            Thread.sleep(1);
            recording.stop();
            recording.dump(file);
        }
        Set<String> seen = new HashSet<>();
        RecordingFile.readAllEvents(file).forEach(event -> seen.add(event.getEventType().getName()));
        return seen;
    }
}
