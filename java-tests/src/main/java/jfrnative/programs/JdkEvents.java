package jfrnative.programs;

import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.recorded;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.Security;
import java.time.Duration;
import jdk.jfr.Recording;

/** Causes the events that the JDK commits from Java, and the periodic ones that describe the process. */
public final class JdkEvents {
  public static void main(String[] args) throws Exception {
    // Loads the class of its event before jdk.jfr starts.
    Security.setProperty("test.early", "unrecorded");

    recorded("files", JdkEvents::files);
    recorded("sockets", JdkEvents::sockets);
    recorded("exceptions", JdkEvents::exceptions);
    recorded("security", JdkEvents::security);
    recorded("process", JdkEvents::process);
  }

  private static void start(Recording recording, String... events) {
    for (String event : events) {
      recording.enable("jdk." + event).withThreshold(Duration.ZERO).withStackTrace();
    }
    recording.start();
  }

  private static void files(Recording recording) throws IOException {
    start(recording, "FileRead", "FileWrite", "FileForce");
    try (FileOutputStream output = new FileOutputStream("data.bin")) {
      output.write(new byte[123]);
    }
    try (FileInputStream input = new FileInputStream("data.bin")) {
      checkEquals(100, input.read(new byte[100]));
    }
    try (FileChannel channel = FileChannel.open(Path.of("data.bin"), StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  private static void sockets(Recording recording) throws IOException {
    start(recording, "SocketRead", "SocketWrite");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket accepted = server.accept()) {
      client.getOutputStream().write(new byte[7]);
      checkEquals(7, accepted.getInputStream().read(new byte[16]));
      Mark.mark(Integer.toString(server.getLocalPort()));
    }
  }

  private static void exceptions(Recording recording) {
    start(recording, "JavaExceptionThrow", "JavaErrorThrow");
    // The events are committed by the constructors.
    new IllegalStateException("a test exception");
    new LinkageError("a test error");
  }

  private static void security(Recording recording) {
    start(recording, "SecurityPropertyModification");
    Security.setProperty("test.key", "test value");
  }

  private static void process(Recording recording) {
    recording.enable("jdk.OSInformation").with("period", "beginChunk");
    recording.enable("jdk.JVMInformation").with("period", "beginChunk");
    recording.enable("jdk.CPUTimeStampCounter").with("period", "beginChunk");
    recording.enable("jdk.CPULoad").with("period", "everyChunk");
    recording.start();
    Mark.mark(System.getProperty("java.vm.name"));
    for (long start = System.nanoTime(); System.nanoTime() - start < 300_000_000; ) {
      Thread.onSpinWait();
    }
  }
}
