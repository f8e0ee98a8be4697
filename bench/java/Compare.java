import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs workloads on one JVM under its own recorder and under jfrnative, in turn, and prints a Markdown table.
 *
 * <p>Usage: {@code java Compare LAUNCHER JAVA PAIRS SCALE WORKLOAD...}. A ratio is the worse of two: up to the last
 * commit, and including stop(). Exits with 1 if jfrnative lost an event.
 */
public final class Compare {
    private static final List<String> YARDSTICK = List.of("plain", "text", "stack16", "stack56", "threads8", "dump");

    private record Run(String unit, double kept, double cost, double total) {}

    private Compare() {}

    public static void main(String[] args) throws Exception {
        List<String> builtin = List.of(args[1]);
        List<String> ours = List.of(args[0], "run", "--", args[1]);
        int pairs = Integer.parseInt(args[2]);
        boolean lost = false;
        System.out.println("| Workload | Unit | HotSpot | Kept | jfrnative | Kept | Ratio |\n|---|---|--:|--:|--:|--:|--:|");
        for (String workload : List.of(args).subList(4, args.length)) {
            List<Run> theirRuns = new ArrayList<>();
            List<Run> ourRuns = new ArrayList<>();
            for (int pair = 0; pair < pairs; pair++) {
                theirRuns.add(measure(builtin, workload, args[3]));
                ourRuns.add(measure(ours, workload, args[3]));
            }
            double ratio = Math.min(ratio(theirRuns, ourRuns, Run::cost), ratio(theirRuns, ourRuns, Run::total));
            System.out.printf(Locale.ROOT, "| `%s` | %s | %s | %s | %.2fx |%n", workload, ourRuns.get(0).unit(),
                    describe(theirRuns), describe(ourRuns), ratio);
            lost |= ourRuns.stream().anyMatch(run -> run.kept() != 1);
        }
        System.exit(lost ? 1 : 0);
    }

    private static Run measure(List<String> java, String workload, String scale) throws Exception {
        if (workload.equals("launch")) {
            Path file = Files.createTempFile("launch", ".jfr");
            double millis = millisOf(java, "-XX:StartFlightRecording=filename=" + file, "Yardstick", "launch");
            double kept = Files.size(file) > 0 ? 1 : 0;
            Files.delete(file);
            return new Run("ms", kept, millis, millis);
        }
        if (workload.equals("idle-launch")) {
            double millis = millisOf(java, "Yardstick", "launch");
            return new Run("ms", 1, millis, millis);
        }
        String mode = workload.equals("interpreted") ? "-Xint" : "-Xmixed";
        List<String> lines = run(java, mode, YARDSTICK.contains(workload) ? "Yardstick" : "Wide", workload, scale);
        String[] words = lines.get(lines.size() - 1).split(" ");
        return new Run(words[1], Double.parseDouble(words[2]), Double.parseDouble(words[3]), Double.parseDouble(words[4]));
    }

    private static double millisOf(List<String> java, String... arguments) throws Exception {
        long begin = System.nanoTime();
        run(java, arguments);
        return (System.nanoTime() - begin) / 1e6;
    }

    private static List<String> run(List<String> java, String... arguments) throws Exception {
        List<String> command = Stream.of(java, List.of("-cp", System.getProperty("java.class.path")), List.of(arguments))
                .flatMap(List::stream).toList();
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) throw new IOException(String.join(" ", command) + " failed:\n" + printed);
        return printed.lines().toList();
    }

    private static double ratio(List<Run> theirs, List<Run> ours, ToDoubleFunction<Run> figure) {
        return median(IntStream.range(0, ours.size())
                .mapToObj(i -> figure.applyAsDouble(theirs.get(i)) / figure.applyAsDouble(ours.get(i))));
    }

    private static String describe(List<Run> runs) {
        double kept = runs.stream().mapToDouble(Run::kept).min().orElseThrow();
        return String.format(Locale.ROOT, "%,.1f | %s", median(runs.stream().map(Run::total)),
                kept == 1 ? "all" : String.format(Locale.ROOT, "%.1f%%", Math.floor(kept * 1000) / 10));
    }

    private static double median(Stream<Double> values) {
        List<Double> sorted = values.sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }
}
