package jfrnative.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.rotate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.Recording;

/** The scenarios of {@link Mishaps} in which the disk fails for a while. */
final class DiskMishaps {
  private static final Path BASE = Path.of(System.getProperty("java.io.tmpdir"));
  /** More than all buffers hold, so that some of it has to meet the disk. */
  private static final int MANY_MEGABYTES = 20;

  private interface Trouble {
    void endure(Parcels parcels) throws Exception;
  }

  private static int probes;

  private DiskMishaps() {}

  static void run(int stallSeconds) throws IOException {
    scenario("fullDisk", DiskMishaps::fillDisk);
    scenario("fileSizeLimit", DiskMishaps::limitFileSize);
    scenario("stall", parcels -> stall(parcels, stallSeconds));
    if (Runtime.version().feature() > 11) { // docs/limits.md says what that one does
      scenario("noDescriptors", DiskMishaps::takeDescriptors);
      scenario("deletedRepository", DiskMishaps::deleteRepository);
      Mishaps.scenario("noRepository", DiskMishaps::refuseWithoutRepository);
    }
  }

  private static void scenario(String name, Trouble trouble) throws IOException {
    Mishaps.scenario(
        name,
        recording -> {
          Parcels parcels = new Parcels();
          mark("before");
          parcels.sendSmall(1);
          rotate();
          trouble.endure(parcels);
          await("events reach the journal again", DiskMishaps::probeJournal);
          mark("after");
          parcels.list(name);
        });
  }

  private static void fillDisk(Parcels parcels) {
    Faults.fillDisk(true);
    try {
      parcels.sendMegabytes(MANY_MEGABYTES);
      rotate();
      parcels.sendMegabytes(MANY_MEGABYTES);
    } finally {
      Faults.fillDisk(false);
    }
  }

  private static void limitFileSize(Parcels parcels) {
    long normal = Faults.limitFileSize(100_000);
    try {
      parcels.sendMegabytes(MANY_MEGABYTES);
    } finally {
      Faults.limitFileSize(normal);
    }
  }

  private static void takeDescriptors(Parcels parcels) {
    long normal = Faults.limitDescriptors(0);
    try {
      rotate();
      parcels.sendMegabytes(MANY_MEGABYTES);
    } finally {
      Faults.limitDescriptors(normal);
    }
  }

  /** It is this thread that ends the stall, so anything here that waited for the disk would wait for ever. */
  private static void stall(Parcels parcels, int seconds) throws Exception {
    Faults.stallDisk(true);
    try {
      parcels.sendMegabytes(MANY_MEGABYTES);
      for (int second = 0; second < seconds; second++) {
        inThread("new-" + second, () -> parcels.sendSmall(1000));
        if (second < 3) {
          try (URLClassLoader loader = Loaders.isolated("stalled")) {
            ((IntConsumer) loader.loadClass(Doomed.Late.class.getName()).getConstructor().newInstance()).accept(0);
          }
        }
        Thread.sleep(1000);
      }
    } finally {
      Faults.stallDisk(false);
    }
  }

  private static void deleteRepository(Parcels parcels) throws Exception {
    parcels.sendMegabytes(2);
    rotate();
    for (Path file : repositoryFiles()) {
      Files.deleteIfExists(file);
    }
    mark("just after the deletion");
    await("there is a new journal", DiskMishaps::probeJournal);
    check(!repositoryFiles().isEmpty(), "there is a new repository");
  }

  private static void refuseWithoutRepository(Recording running) throws Exception {
    Faults.fillDisk(true);
    try {
      for (Path file : repositoryFiles()) {
        Files.deleteIfExists(file);
      }
      rotate();
      check(false, "no recording starts without a repository");
    } catch (IllegalStateException expected) {
      check(expected.getMessage().contains(BASE.toString()), "the place is named in: " + expected.getMessage());
    } finally {
      Faults.fillDisk(false);
    }
    await("events reach the journal again", DiskMishaps::probeJournal);
    mark("after");
  }

  /** Children before their folders. */
  private static List<Path> repositoryFiles() throws IOException {
    for (; ; ) {
      try (Stream<Path> files = Files.walk(BASE)) {
        return files.skip(1).sorted(Comparator.reverseOrder()).collect(Collectors.toList());
      } catch (UncheckedIOException e) {
        check(e.getCause() instanceof NoSuchFileException, "only a file that goes meanwhile ends the walk: " + e);
      }
    }
  }

  private static boolean probeJournal() throws Exception {
    String text = "probe " + ++probes + ".";
    mark(text);
    for (Path file : repositoryFiles()) {
      try {
        if (file.getFileName().toString().matches("buffers-.*-16384") && Files.readString(file, ISO_8859_1).contains(text)) {
          return true;
        }
      } catch (NoSuchFileException unused) {
        continue;
      }
    }
    Thread.sleep(300);
    return false;
  }
}
