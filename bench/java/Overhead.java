import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Runs {@link Compiling} bare, under HotSpot's recorder and under jfrnative, in turn, and prints a Markdown table.
 *
 * <p>Usage: {@code java Overhead ROUNDS TIMES SOURCES JAVA EMPTY_AGENT LAUNCHER...}. A slowdown is the median over the
 * rounds, each against the bare run of its round, with the least and the most after it.
 */
public final class Overhead {
    private record Run(double work, double process) {}

    private record Way(String name, List<String> java, List<Run> runs) {
        Way(String name, List<String> java, String... flags) {
            this(name, Compare.concat(java, List.of(flags)), new ArrayList<>());
        }
    }

    private Overhead() {}

    public static void main(String[] args) throws Exception {
        List<String> stock = List.of(args[3]);
        List<String> ours = Compare.concat(List.of(args).subList(5, args.length), stock);
        Path file = Files.createTempFile("overhead", ".jfr");
        Way bare = new Way("Bare", stock);
        List<Way> ways = new ArrayList<>(List.of(bare, new Way("An empty JVMTI agent", stock, "-agentpath:" + args[4]),
                new Way("jfrnative, not recording", ours)));
        for (String settings : List.of("default", "profile")) {
            String flag = "-XX:StartFlightRecording=filename=" + file + ",settings=" + settings;
            ways.add(new Way("HotSpot, `" + settings + "`", stock, flag));
            ways.add(new Way("jfrnative, `" + settings + "`", ours, flag));
        }
        List<Way> order = new ArrayList<>(ways);
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            for (Way way : order) {
                long begin = System.nanoTime();
                List<String> lines = Compare.run(way.java(), List.of("Compiling", args[2], args[1]));
                way.runs().add(new Run(Double.parseDouble(lines.get(lines.size() - 1)), (System.nanoTime() - begin) / 1e6));
            }
            Collections.rotate(order, 1); // so that a drift of the machine favours nobody
        }
        Files.delete(file);
        System.out.println("| Recorder | Compiling, ms | Slowdown | With start and exit, ms | Slowdown |\n|---|--:|--:|--:|--:|");
        for (Way way : ways) {
            System.out.printf("| %s | %s | %s |%n", way.name(), describe(way, bare, Run::work), describe(way, bare, Run::process));
        }
    }

    private static String describe(Way way, Way bare, ToDoubleFunction<Run> figure) {
        double millis = Compare.median(way.runs().stream().map(figure::applyAsDouble));
        if (way == bare) return String.format(Locale.ROOT, "%,.0f |", millis);
        List<Double> percents = IntStream.range(0, way.runs().size())
                .mapToObj(i -> 100 * figure.applyAsDouble(way.runs().get(i)) / figure.applyAsDouble(bare.runs().get(i)) - 100)
                .toList();
        return String.format(Locale.ROOT, "%,.0f | %+.1f%% (%+.1f to %+.1f)", millis, Compare.median(percents.stream()),
                Collections.min(percents), Collections.max(percents));
    }
}
