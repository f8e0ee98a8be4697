import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs workloads under a reference and under jfrnative, in turn, and prints a Markdown table.
 *
 * <p>Usage: {@code java Compare PAIRS SCALE WORKLOAD... -- REFERENCE... -- OURS...}, the last two being commands that
 * start a VM. With {@code -Dbare=true} the reference records nothing. A ratio is the worse of two: up to the last
 * commit, and including stop(). PAIRS and SCALE may be lists with commas, for several sizes side by side. Exits with 1
 * if jfrnative lost an event.
 */
public final class Compare {
    private static final String BARE = "-Dbare=true";
    private static final List<String> YARDSTICK = List.of("plain", "text", "stack16", "stack56", "threads8", "dump");
    private static final List<String> OF_ONE_SIZE =
            List.of("disabled", "stream-latency", "dump", "dump-tmpfs", "jcmd-start", "launch", "idle-launch");
    /** These get five times as many pairs. */
    private static final List<String> SHORT_AND_NOISY = List.of("launch", "idle-launch", "idle-classes");
    /** Workloads that are others under flags. */
    private static final Map<String, List<String>> VARIANTS = Map.of(
            "interpreted", List.of("-Xint", "Wide", "few-stacks"),
            "mixed", List.of("-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,Wide::left", "Wide", "few-stacks"),
            "dump-tmpfs", List.of("-Djava.io.tmpdir=/dev/shm", "Yardstick", "dump"));

    private record Run(String unit, double kept, double cost, double total) {}

    private Compare() {}

    public static void main(String[] args) throws Exception {
        List<String> words = List.of(args);
        List<String> reference = words.subList(words.indexOf("--") + 1, words.size());
        List<String> ours = reference.subList(reference.indexOf("--") + 1, reference.size());
        reference = reference.subList(0, reference.indexOf("--"));
        String[] pairs = args[0].split(",");
        String[] scales = args[1].split(",");
        String name = reference.contains(BARE) ? "Not recording" : System.getProperty("reference", "HotSpot");
        String columns = " " + name + "%s | jfrnative | Ratio |";
        System.out.print("| Workload | Unit |");
        for (String scale : scales) System.out.printf(columns, scales.length == 1 ? "" : ", size " + scale);
        System.out.println("\n|---|---|" + "--:|--:|--:|".repeat(scales.length));
        boolean lost = false;
        for (String workload : words.subList(2, words.indexOf("--"))) {
            List<Run> allOurRuns = new ArrayList<>();
            StringBuilder cells = new StringBuilder();
            for (int size = 0; size < scales.length; size++) {
                List<Run> theirRuns = new ArrayList<>();
                List<Run> ourRuns = new ArrayList<>();
                int count = size > 0 && OF_ONE_SIZE.contains(workload) ? 0 : Integer.parseInt(pairs[size]);
                if (SHORT_AND_NOISY.contains(workload)) count *= 5;
                for (int pair = 0; pair < count; pair++) {
                    theirRuns.add(measure(reference, workload, scales[size]));
                    ourRuns.add(measure(ours, workload, scales[size]));
                }
                cells.append(count == 0 ? " | | |" : cells(theirRuns, ourRuns));
                allOurRuns.addAll(ourRuns);
            }
            System.out.printf("| `%s` | %s |%s%n", workload, allOurRuns.get(0).unit(), cells);
            lost |= allOurRuns.stream().anyMatch(run -> run.kept() != 1);
        }
        System.exit(lost ? 1 : 0);
    }

    private static String cells(List<Run> theirs, List<Run> ours) {
        double ratio = Math.min(ratio(theirs, ours, Run::cost), ratio(theirs, ours, Run::total));
        return String.format(Locale.ROOT, " %s | %s | %.2fx |", describe(theirs), describe(ours), ratio);
    }

    private static Run measure(List<String> java, String workload, String scale) throws Exception {
        return switch (workload) {
            case "launch" -> recordedLaunch(java);
            case "idle-launch" -> timed(java, "Yardstick", "launch");
            case "idle-classes" -> timed(java, "Wide", "load-classes", scale);
            case "memory" -> addedMemory(java, scale);
            default -> reported(java, VARIANTS.getOrDefault(workload,
                    List.of(YARDSTICK.contains(workload) ? "Yardstick" : "Wide", workload)), scale);
        };
    }

    private static Run recordedLaunch(List<String> java) throws Exception {
        Path file = Files.createTempFile("launch", ".jfr");
        Run run = timed(java, "-XX:StartFlightRecording=filename=" + file, "Yardstick", "launch");
        double kept = Files.size(file) > 0 ? 1 : 0;
        Files.delete(file);
        return new Run(run.unit(), kept, run.cost(), run.total());
    }

    private static Run addedMemory(List<String> java, String scale) throws Exception {
        List<String> program = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "Wide", "memory");
        Run recorded = reported(java, program, scale);
        double added = recorded.total() - reported(concat(java, List.of(BARE)), program, scale).total();
        return new Run(recorded.unit(), recorded.kept(), added, added);
    }

    private static Run reported(List<String> java, List<String> program, String scale) throws Exception {
        List<String> lines = run(java, concat(program, List.of(scale)));
        String[] words = lines.get(lines.size() - 1).split(" ");
        return new Run(words[1], Double.parseDouble(words[2]), Double.parseDouble(words[3]), Double.parseDouble(words[4]));
    }

    private static Run timed(List<String> java, String... arguments) throws Exception {
        long begin = System.nanoTime();
        run(java, List.of(arguments));
        double millis = (System.nanoTime() - begin) / 1e6;
        return new Run("ms", 1, millis, millis);
    }

    static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static List<String> run(List<String> java, List<String> arguments) throws Exception {
        List<String> command = concat(concat(java, List.of("-cp", System.getProperty("java.class.path"))), arguments);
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
        double total = median(runs.stream().map(Run::total));
        return String.format(Locale.ROOT, total < 10 ? "%.2f%s" : "%,.1f%s", total,
                kept == 1 ? "" : String.format(Locale.ROOT, " (kept %.1f%%)", Math.floor(kept * 1000) / 10));
    }

    static double median(Stream<Double> values) {
        List<Double> sorted = values.sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }
}
