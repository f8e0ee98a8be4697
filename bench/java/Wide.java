import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

import jdk.jfr.AnnotationElement;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingStream;

/**
 * The workloads beyond Yardstick's, with its usage and output: {@code java Wide WORKLOAD SCALE} prints
 * {@code wide UNIT KEPT COST TOTAL}.
 */
public final class Wide {
    @Name("wide.Traced")
    static final class Traced extends Event { int index; }

    @Name("wide.Text") @StackTrace(false)
    static final class Text extends Event { String text; }

    @Name("wide.Fields") @StackTrace(false)
    static final class Fields extends Event {
        long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
        int c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9;
        double e0, e1, e2, e3, e4;
        String f0 = "GET", f1 = "ok", f2 = "eu-west", f3, f4;
    }

    @Name("wide.Plugin")
    public static final class Plugin extends Event {
        int index;

        public Plugin() {}
    }

    private static final class OneClassLoader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    private static final List<Class<?>> loaded = new ArrayList<>();
    private static int nextPath;

    private Wide() {}

    public static void main(String[] args) throws Exception {
        String workload = args[0];
        double scale = Double.parseDouble(args[1]);
        String megabyte = "x".repeat(1 << 20);
        switch (workload) {
            case "unique-stacks" -> Meter.measure(50_000, scale, each(i -> left(nextPath++, 24)));
            case "deep-stacks" -> Meter.measure(50_000, scale, each(i -> left(i & 255, 200)));
            case "few-stacks" -> Meter.measure(30_000, scale, each(i -> left(i & 1023, 16)));
            case "live-stacks" -> Meter.measure(100_000, scale, each(i -> left(i % (int) (10_000 * scale), 20)));
            case "unique-strings" -> Meter.measure(1_000_000, scale, each(i -> text("/orders/by-customer/" + i)));
            case "large-strings" -> Meter.measure(50, scale, each(i -> text(i + megabyte)));
            case "fields50" -> Meter.measure(300_000, scale, each(Wide::fields));
            case "event-types" -> types((int) (200 * scale));
            case "threads200" -> Meter.measure(500_000, scale, count -> inThreads(200, 200, count));
            case "threads5000" -> Meter.measure(500_000, scale, count -> inThreads(5000, 5000, count));
            case "short-threads" -> Meter.measure(2000, scale, count -> inThreads(count, 4, count));
            case "virtual-threads" -> Meter.measure(100_000, scale, count -> inVirtualThreads(count, false));
            case "named-virtual-threads" -> Meter.measure(100_000, scale, count -> inVirtualThreads(count, true));
            case "event-classes" -> eventClasses((int) (500 * scale));
            case "load-classes" -> loadClasses((int) (10_000 * scale));
            case "file-size" -> fileSize((int) (100_000 * scale));
            case "memory" -> memory((int) (1_000_000 * scale));
            case "default-rotation" -> defaultRotation((int) (100 * scale));
            case "jcmd-start" -> jcmdStart();
            case "disabled" -> disabled(200_000_000);
            case "slowest-commits" -> slowestCommits((int) (1_000_000 * scale));
            case "stream-latency" -> streamLatency();
            case "large-dump" -> largeDump((int) (100 * scale));
            default -> throw new IllegalArgumentException("unknown workload " + workload);
        }
    }

    // The bits of `path` choose the calls.
    private static void left(int path, int depth) {
        if (depth == 0) traced(path);
        else if ((path & 1) == 0) left(path >> 1, depth - 1);
        else right(path >> 1, depth - 1);
    }

    private static void right(int path, int depth) {
        if (depth == 0) traced(path);
        else if ((path & 1) == 0) left(path >> 1, depth - 1);
        else right(path >> 1, depth - 1);
    }

    private static void traced(int index) {
        Traced event = new Traced();
        event.index = index;
        event.commit();
    }

    private static void text(String text) {
        Text event = new Text();
        event.text = text;
        event.commit();
    }

    private static void fields(int i) {
        Fields event = new Fields();
        event.a0 = event.a5 = event.b0 = event.b5 = i * 1_000_003L;
        event.c0 = event.c5 = event.d0 = event.d5 = i;
        event.e0 = i;
        event.commit();
    }

    private static Meter.Work each(IntConsumer body) {
        return count -> { for (int i = 0; i < count; i++) body.accept(i); };
    }

    private static void inThreads(int threads, int atOnce, int events) throws InterruptedException {
        List<Thread> running = new ArrayList<>();
        for (int t = 0; t < threads; t++) {
            int share = events / threads + (t < events % threads ? 1 : 0);
            running.add(new Thread(() -> { for (int i = 0; i < share; i++) traced(i); }));
            running.get(running.size() - 1).start();
            if (running.size() == atOnce) running.remove(0).join();
        }
        for (Thread thread : running) thread.join();
    }

    private static void inVirtualThreads(int count, boolean named) throws Exception {
        Method factory = Executors.class.getMethod("newVirtualThreadPerTaskExecutor");
        ExecutorService executor = (ExecutorService) factory.invoke(null);
        for (int i = 0; i < count; i++) {
            String name = named ? "handler-" + i : null;
            executor.execute(() -> {
                if (name != null) Thread.currentThread().setName(name);
                traced(0);
            });
        }
        executor.shutdown();
        executor.awaitTermination(10, TimeUnit.MINUTES);
    }

    private static void types(int count) throws Exception {
        List<ValueDescriptor> fields = List.of(new ValueDescriptor(int.class, "index"));
        List<EventFactory> factories = new ArrayList<>();
        Meter.record(count, ignored -> {
            for (int i = 0; i < count; i++) {
                factories.add(EventFactory.create(List.of(new AnnotationElement(Name.class, "wide.Type" + i)), fields));
                factories.get(i).newEvent().commit();
            }
        }, true);
    }

    /** The class is instrumented, as in a program that has recorded before. */
    private static void disabled(int count) throws Exception {
        Meter.record(1, each(Wide::traced), false);
        each(Wide::traced).run(count / 5);
        long begin = System.nanoTime();
        each(Wide::traced).run(count);
        Meter.report("ns/event", 1, (System.nanoTime() - begin) / (double) count);
    }

    /** The 99.99th percentile, while chunks fill and rotate. */
    private static void slowestCommits(int count) throws Exception {
        long[] nanos = new long[count];
        Meter.Work timed = each(i -> {
            long begin = System.nanoTime();
            left(i & 1023, 16);
            nanos[i] = System.nanoTime() - begin;
        });
        Meter.record(Math.min(count, 300_000), timed, false);
        try (Recording recording = new Recording()) {
            recording.start();
            timed.run(count);
            recording.stop();
            Arrays.sort(nanos);
            Meter.report("ns", Meter.eventsIn(recording) / count, nanos[(int) (count * 0.9999)]);
        }
    }

    /** From a commit just after a flush to its delivery. */
    private static void streamLatency() throws Exception {
        int rounds = 4;
        SynchronousQueue<Long> delivered = new SynchronousQueue<>();
        try (RecordingStream stream = new RecordingStream()) {
            stream.onEvent("wide.Traced", event -> delivered.offer(System.nanoTime()));
            stream.startAsync();
            long[] nanos = new long[rounds];
            for (int round = 0; round < rounds; round++) {
                long begin = System.nanoTime();
                traced(round);
                nanos[round] = delivered.take() - begin;
            }
            Arrays.sort(nanos);
            Meter.report("ms", 1, nanos[rounds / 2] / 1e6);
        }
    }

    private static void largeDump(int megabytes) throws Exception {
        Path file = Files.createTempFile("wide", ".jfr");
        String filler = "x".repeat(100);
        try (Recording recording = new Recording()) {
            recording.start();
            int count = megabytes * 9000;
            IntStream.range(0, count).forEach(i -> text(i + filler));
            long begin = System.nanoTime();
            recording.dump(file);
            Duration took = Duration.ofNanos(System.nanoTime() - begin);
            Files.delete(file);
            Meter.report("ms", Meter.eventsIn(recording) / count, took.toNanos() / 1e6);
        }
    }

    /** Under the JDK's default settings, each chunk begins and ends with periodic events. */
    private static void defaultRotation(int count) throws Exception {
        try (Recording recording = new Recording(Configuration.getConfiguration("default"))) {
            recording.setMaxSize(1);
            recording.start();
            long begin = 0;
            for (int i = -Math.min(count, 100); i < count; i++) {
                if (i == 0) begin = System.nanoTime();
                recording.copy(true).close();
            }
            Meter.report("ms", 1, (System.nanoTime() - begin) / 1e6 / count);
        }
    }

    private static void fileSize(int count) throws Exception {
        try (Recording recording = new Recording()) {
            recording.start();
            for (int i = 0; i < count; i++) {
                left(i & 1023, 16);
                text("/api/v2/accounts/" + (i & 255) + "/transactions");
            }
            recording.stop();
            Meter.report("KB", Meter.eventsIn(recording) / (2 * count), recording.getSize() / 1e3);
        }
    }

    /** The peak of resident memory. */
    private static void memory(int count) throws Exception {
        try (Recording recording = Meter.start()) {
            inThreads(8, 8, count);
            if (recording != null) recording.stop();
            String peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:")).findFirst().orElseThrow();
            Meter.report("MB", Meter.kept(recording, count), Long.parseLong(peak.split("\\s+")[1]) / 1024.0);
        }
    }

    /** From the start of jcmd until an event is enabled. */
    private static void jcmdStart() throws Exception {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        long begin = System.nanoTime();
        Process process = new ProcessBuilder(jcmd, Long.toString(ProcessHandle.current().pid()), "JFR.start").start();
        while (!new Traced().isEnabled() && process.isAlive()) Thread.sleep(1);
        Meter.report("ms", new Traced().isEnabled() ? 1 : 0, (System.nanoTime() - begin) / 1e6);
        process.waitFor();
    }

    /** The caller times the whole process. */
    private static void loadClasses(int count) throws Exception {
        try (InputStream in = Wide.class.getResourceAsStream("Meter.class")) {
            byte[] bytes = in.readAllBytes();
            for (int i = 0; i < count; i++) new OneClassLoader().define(bytes);
        }
    }

    private static void eventClasses(int count) throws Exception {
        try (InputStream in = Wide.class.getResourceAsStream("Wide$Plugin.class")) {
            byte[] bytes = in.readAllBytes();
            Meter.record(count, ignored -> {
                for (int i = 0; i < count; i++) {
                    loaded.add(new OneClassLoader().define(bytes));
                    ((Event) loaded.get(i).getConstructor().newInstance()).commit();
                }
            }, true);
        }
    }
}
