package jfrnative.programs;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.net.URLClassLoader;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;

/**
 * Commits the events of {@link Stress}, rotates and flushes until it is killed; a line of input makes it halt. The file
 * "committed" counts, for each worker, the events whose commit has returned.
 */
public final class Doomed {
  public static final int WORKERS = 2;
  public static final int EVENTS_PER_CLASS = 250;
  public static final int HALT_CODE = 17;
  public static final String FLAG = "--add-exports=jdk.jfr/jdk.jfr.internal=ALL-UNNAMED";

  /** Is loaded again and again, and each time is a new event type. */
  @Name("test.Late")
  public static final class Late extends Event implements IntConsumer {
    int id;

    @Override
    public void accept(int value) {
      id = value;
      commit();
    }
  }

  public static IntBuffer counters(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, WORKERS * Integer.BYTES).asIntBuffer();
    }
  }

  public static void main(String[] args) throws Exception {
    IntBuffer committed = counters(Path.of("committed"));
    new Recording().start();
    var threads = Executors.newCachedThreadPool();
    for (int i = 0; i < WORKERS; i++) {
      int worker = i;
      threads.submit(() -> work(worker, committed));
    }
    threads.submit(Doomed::rotateAndFlush);
    System.out.println("ready");
    System.in.read();
    Runtime.getRuntime().halt(HALT_CODE);
  }

  private static Void rotateAndFlush() throws Exception {
    Class<?> type = Class.forName("jdk.jfr.internal.MetadataRepository");
    Object metadata = type.getMethod("getInstance").invoke(null);
    for (int turn = 1; ; turn++) {
      if (turn % 8 == 0) {
        Scenarios.rotate();
      } else {
        type.getMethod("flush").invoke(metadata);
      }
      Thread.sleep(turn / 4); // so that a slow death leaves few chunks
    }
  }

  private static Void work(int worker, IntBuffer committed) throws Exception {
    Thread.currentThread().setName("doomed-" + worker);
    Class<?> type = null;
    for (int number = 0; ; number++) {
      if (number % EVENTS_PER_CLASS == 0) {
        try (URLClassLoader loader = Loaders.isolated(Stress.owner(worker, number))) {
          type = loader.loadClass(Late.class.getName());
          ((IntConsumer) type.getConstructor().newInstance()).accept(number + worker);
        }
      }
      Stress.commit(worker, number, type);
      VarHandle.releaseFence();
      committed.put(worker, number + 1);
      LockSupport.parkNanos(50_000);
    }
  }
}
