package jfrnative.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import jfrnative.probe.Probe.Failure;

/** Uses the recorder as a program would, and sees what comes of it. */
final class Features {
    private static final String SAMPLE = "probe.Sample";
    private static final long PATIENCE_SECONDS = 60;

    @Name(SAMPLE)
    static final class Sample extends Event {}

    @Period("20 ms")
    static final class Beat extends Event {}

    private static RecordedEvent recorded;

    private Features() {}

    static void checkEvents(Path folder) throws IOException, Failure {
        List<RecordedEvent> events = record(folder.resolve("events.jfr"), false);
        if (events.isEmpty()) {
            throw new Failure("a custom event did not reach the recording");
        }
        recorded = events.get(0);
    }

    /** A line for each feature: its name, and after a tab the cause if it fails. */
    static String examine(Path folder) {
        return outcome("Stacks with line numbers", Features::checkStack)
                + outcome("Rotation", () -> checkRotation(folder))
                + outcome("Periodic hooks", Features::checkHook)
                + outcome("Streaming", Features::checkStream)
                + outcome("jps and jstat", Features::checkCounters)
                + outcome("jcmd", () -> Probe.servesJcmd() ? null : "attaching is turned off");
    }

    /** A check returns why the feature fails, or null. */
    private static String outcome(String feature, Callable<String> check) {
        String cause;
        try {
            cause = check.call();
        } catch (Exception | LinkageError | InternalError e) {
            cause = e.toString().replace('\n', ' ');
        }
        return feature + (cause == null ? "" : "\t" + cause) + "\n";
    }

    private static List<RecordedEvent> record(Path file, boolean aroundRotation) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            new Sample().commit();
            if (aroundRotation) {
                recording.copy(true).close();
                new Sample().commit();
            }
            recording.stop();
            recording.dump(file);
        }
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        events.removeIf(event -> !event.getEventType().getName().equals(SAMPLE));
        return events;
    }

    private static String checkStack() {
        if (recorded.getStackTrace() == null || recorded.getStackTrace().getFrames().isEmpty()) {
            return "an event has no stack";
        }
        RecordedFrame top = recorded.getStackTrace().getFrames().get(0);
        if (!top.getMethod().getName().equals("record")) {
            return "a stack begins in the wrong method, " + top.getMethod().getName();
        }
        return top.getLineNumber() > 0 ? null : "frames have no line numbers";
    }

    private static String checkRotation(Path folder) throws IOException {
        int count = record(folder.resolve("rotation.jfr"), true).size();
        return count == 2 ? null : count + " of 2 events were recorded";
    }

    private static String checkHook() throws InterruptedException {
        CountDownLatch beats = new CountDownLatch(2);
        FlightRecorder.addPeriodicEvent(Beat.class, beats::countDown);
        try (Recording recording = new Recording()) {
            recording.start();
            return beats.await(PATIENCE_SECONDS, TimeUnit.SECONDS) ? null : "a hook was not called";
        }
    }

    /** By reflection, since the probe runs on JDK 11 too. */
    private static String checkStream() throws Exception {
        if (Runtime.version().feature() < 14) {
            return "it needs JDK 14";
        }
        CountDownLatch arrived = new CountDownLatch(1);
        Consumer<RecordedEvent> action = event -> arrived.countDown();
        Class<?> type = Class.forName("jdk.jfr.consumer.RecordingStream");
        Object stream = type.getConstructor().newInstance();
        type.getMethod("onEvent", String.class, Consumer.class).invoke(stream, SAMPLE, action);
        type.getMethod("startAsync").invoke(stream);
        new Sample().commit();
        boolean hasArrived = arrived.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        type.getMethod("close").invoke(stream);
        return hasArrived ? null : "an event did not arrive";
    }

    private static String checkCounters() {
        Path file = Path.of("/tmp/hsperfdata_" + System.getProperty("user.name"), "" + ProcessHandle.current().pid());
        return Files.exists(file) ? null : "there is no file in " + file.getParent() + ", as with -XX:-UsePerfData";
    }
}
