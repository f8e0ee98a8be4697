package jfrnative.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Runs jfrnative prepare once for each VM. */
final class Prepared {
  private static final Map<List<String>, String> FLAGS = new ConcurrentHashMap<>();

  private Prepared() {}

  static String flag(List<String> java) {
    return FLAGS.computeIfAbsent(java, Prepared::prepare);
  }

  private static String prepare(List<String> java) {
    Path folder = Path.of("target", "prepared-" + Integer.toHexString(java.hashCode())).toAbsolutePath();
    Object[] command = Stream.concat(Stream.of(Product.COMMAND, "prepare", folder, "--"), java.stream()).toArray();
    return Child.tool(command).assertClean().stdout().strip().replace("'", "");
  }
}
