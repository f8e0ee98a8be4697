package jfrnative.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jfrnative.programs.Scenarios.check;

import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Records every periodic event around work whose truth it writes to truth.properties. */
public final class Periodic {
  public static final String SECRET = "hunter2";
  public static final long ALLOCATED = 20_000_000;
  public static final int SENT = 50_000;

  private static final Properties TRUTH = new Properties();
  private static volatile Object garbage;

  private Periodic() {}

  public static void main(String[] args) throws Exception {
    URL classes = Periodic.class.getProtectionDomain().getCodeSource().getLocation();
    try (Recording recording = new Recording();
        URLClassLoader loader = new URLClassLoader("planted", new URL[] {classes}, null)) {
      for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
        boolean isPeriodic = type.getSettingDescriptors().stream().anyMatch(s -> s.getName().equals("period"));
        if (isPeriodic && !type.getName().matches(".*(Sample|ObjectCount|RegionInformation)")) {
          recording.enable(type.getName()).with("period", "everyChunk");
        }
      }
      recording.enable("jdk.ProcessStart");
      recording.enable("jdk.SecurityPropertyModification");
      recording.start();

      Class.forName(Hello.class.getName(), false, loader);
      Security.setProperty("test.token", SECRET);
      Security.setProperty("test.plain", "token");
      Process child = new ProcessBuilder("sh", "-c", "read line", "--password", SECRET, "-v").start();
      know("child", child.pid());
      sendOverLoopback();
      work();
      knowCounts();
      know("filesWithSecret", filesWith(SECRET));
      know("filesWithMask", filesWith("--password .REDACTED"));
      recording.stop();
      child.destroy();
      Scenarios.dump(recording, "periodic");
    }
    try (Writer writer = Files.newBufferedWriter(Path.of("truth.properties"))) {
      TRUTH.store(writer, null);
    }
  }

  private static void know(String name, Object value) {
    TRUTH.setProperty(name, value.toString());
  }

  private static void sendOverLoopback() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket accepted = server.accept()) {
      client.getOutputStream().write(new byte[SENT]);
      check(accepted.getInputStream().readNBytes(SENT).length == SENT, "all bytes arrive");
    }
  }

  private static void work() throws InterruptedException {
    ManagementFactory.getThreadMXBean(); // so that the worker does not allocate for it
    CountDownLatch done = new CountDownLatch(1);
    Thread worker = new Thread(() -> allocateAndCompute(done), "worker");
    worker.setDaemon(true);
    worker.start();
    done.await();
    Scenarios.inThread("brief", () -> compute(20_000_000));
  }

  private static void allocateAndCompute(CountDownLatch done) {
    for (int i = 0; i < 200; i++) {
      garbage = new byte[(int) (ALLOCATED / 200)];
    }
    know("workerNanos", compute(300_000_000));
    done.countDown();
    while (true) {
      LockSupport.park();
    }
  }

  private static long compute(long nanos) {
    var threads = ManagementFactory.getThreadMXBean();
    for (long sum = 0; threads.getCurrentThreadCpuTime() < nanos; ) {
      for (int i = 1; i < 100_000; i++) {
        sum += sum % i + 1;
      }
      garbage = sum;
    }
    return threads.getCurrentThreadCpuTime();
  }

  @SuppressWarnings("deprecation") // the successor of getTotalPhysicalMemorySize is not in Java 11
  private static void knowCounts() {
    var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    know("memory", system.getTotalPhysicalMemorySize());
    know("processors", Runtime.getRuntime().availableProcessors());
    know("startTime", ManagementFactory.getRuntimeMXBean().getStartTime());
    know("threads", ManagementFactory.getThreadMXBean().getThreadCount());
    know("classes", ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount());
    know("heap", ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax());
  }

  /** The repository, with the buffers and the journal, is in the temporary folder. Zero would be slow to search it. */
  private static String filesWith(String text) throws Exception {
    Process grep = new ProcessBuilder("grep", "-rlf", "-", System.getProperty("java.io.tmpdir")).start();
    try (var patterns = grep.getOutputStream()) {
      patterns.write(text.getBytes(UTF_8));
    }
    return new String(grep.getInputStream().readAllBytes(), UTF_8);
  }
}
