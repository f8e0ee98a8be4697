import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

import jdk.jfr.Event;
import jdk.jfr.Recording;

/**
 * With a number: commits about that many megabytes of small events, and halts. With a command: runs that recovery, whose
 * last word is its output, and prints a row with its speed and its peak memory.
 */
public final class Recovery {
    private static final int BYTES_PER_EVENT = 24;

    static final class Small extends Event {
        long value;
        String text;
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 1) fillAndHalt(Double.parseDouble(args[0])); else measure(List.of(args));
    }

    private static void fillAndHalt(double megabytes) {
        new Recording().start();
        for (long i = 0; i < megabytes * 1e6 / BYTES_PER_EVENT; i++) {
            Small event = new Small();
            event.value = i;
            event.text = "text";
            event.commit();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void measure(List<String> command) throws Exception {
        long begin = System.nanoTime();
        Process process = new ProcessBuilder(command).start();
        long peakKilobytes = 0;
        while (!process.waitFor(5, TimeUnit.MILLISECONDS)) peakKilobytes = Math.max(peakKilobytes, peak(process));
        double seconds = (System.nanoTime() - begin) / 1e9;
        if (process.exitValue() != 0) throw new IllegalStateException(new String(process.getErrorStream().readAllBytes()));
        double megabytes = Files.size(Path.of(command.get(command.size() - 1))) / 1e6;
        System.out.printf("| %.0f MB | %.2f s | %.0f MB/s | %.1f MB |%n", megabytes, seconds, megabytes / seconds,
                peakKilobytes / 1024.0);
    }

    private static long peak(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (java.io.IOException ended) {
            return 0;
        }
    }
}
