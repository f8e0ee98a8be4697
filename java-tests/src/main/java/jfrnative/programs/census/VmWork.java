package jfrnative.programs.census;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Provokes the events that only the VM can see. */
final class VmWork {
  private static final List<byte[]> LEAK = new ArrayList<>();
  private static volatile Object garbage;

  private VmWork() {}

  static void run() throws Exception {
    contend();
    LockSupport.parkNanos(30_000_000);
    waitInNativeCode();
    runVirtualThread();
    loadAndDropClass();
    allocate();
    compute();
    setFlags();
    System.loadLibrary("prefs");
    System.gc();
    System.gc();
    Thread.sleep(1100); // past the JDK's periodic task, and whatever reports collections afterwards
  }

  private static void contend() throws InterruptedException {
    Object lock = new Object();
    Thread rival =
        new Thread(
            () -> {
              synchronized (lock) {
                garbage = lock;
              }
            },
            "rival");
    synchronized (lock) {
      rival.start();
      Thread.sleep(100);
      lock.wait(30);
    }
    rival.join();
  }

  private static void waitInNativeCode() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(200);
      server.accept().close();
    } catch (SocketTimeoutException expected) {
      garbage = expected;
    }
  }

  private static void runVirtualThread() throws Exception {
    if (Runtime.version().feature() < 21) {
      return;
    }
    Runnable task = Pinning::touch;
    ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task)).join();
  }

  /** A virtual thread stays on its carrier while it initialises a class. */
  private static final class Pinning {
    static {
      LockSupport.parkNanos(30_000_000);
    }

    static void touch() {}
  }

  private static void loadAndDropClass() throws Exception {
    URL classes = VmWork.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      Class.forName(VmWork.class.getName(), true, loader);
    }
  }

  private static void setFlags() {
    var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    if (vm != null) {
      vm.setVMOption("HeapDumpOnOutOfMemoryError", "true");
      vm.setVMOption("HeapDumpPath", "census.hprof");
      vm.setVMOption("MaxHeapFreeRatio", "77");
    }
  }

  private static void allocate() {
    for (int i = 0; i < 200_000; i++) {
      garbage = new byte[i % 2000 == 0 ? 4 << 20 : 2000];
      if (i % 20 == 0) {
        LEAK.add(new byte[2000]);
      }
    }
  }

  private static void compute() {
    long sum = 0;
    for (long start = System.nanoTime(); System.nanoTime() - start < 500_000_000; ) {
      for (int i = 1; i < 10_000; i++) {
        sum += sum % i + 1;
      }
    }
    garbage = sum;
  }
}
