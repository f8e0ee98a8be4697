package jfrnative.tests;

import static java.util.concurrent.TimeUnit.SECONDS;
import static jfrnative.programs.Scenarios.PATIENCE_SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import jdk.jfr.consumer.RecordedEvent;
import jdk.management.jfr.FlightRecorderMXBean;
import jdk.management.jfr.RecordingInfo;
import jdk.management.jfr.RemoteRecordingStream;
import jfrnative.harness.Child;
import jfrnative.harness.Launch;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Mark;
import jfrnative.programs.Operated;
import jfrnative.readers.Recorded;

/** This process does to another what Mission Control does: it attaches, starts the JMX agent and connects. */
class JmxTest {
  private Child program;
  private FlightRecorderMXBean recorder;

  @VmTest
  void recordsAndStreamsAcrossProcesses(Launch launch) throws Exception {
    try (Child started = launch.flags("-Djava.rmi.server.hostname=127.0.0.1").start(Operated.class)) {
      program = started;
      program.awaitLine("ready");
      try (JMXConnector connector = connect()) {
        MBeanServerConnection connection = connector.getMBeanServerConnection();
        ObjectName name = new ObjectName(FlightRecorderMXBean.MXBEAN_NAME);
        recorder = JMX.newMXBeanProxy(connection, name, FlightRecorderMXBean.class);
        record(launch.file("downloaded.jfr"));
        if (launch.vm().has(Trait.STREAMING)) {
          stream(connection, launch.file("streamed.jfr"));
        }
      }
      program.send("");
      Run run = program.finish().assertClean();
      assertThat(run.recording("downloaded").marks()).containsExactly("recorded");
      if (launch.vm().has(Trait.STREAMING)) {
        assertThat(run.recording("streamed").marks()).endsWith("after a rotation");
      }
    }
  }

  private JMXConnector connect() throws Exception {
    VirtualMachine vm = VirtualMachine.attach(Long.toString(program.pid()));
    try {
      return JMXConnectorFactory.connect(new JMXServiceURL(vm.startLocalManagementAgent()));
    } finally {
      vm.detach();
    }
  }

  private void record(Path file) throws Exception {
    long id = recorder.newRecording();
    recorder.setRecordingOptions(id, Map.of("name", "remote"));
    recorder.startRecording(id);
    assertThat(recorder.getRecordings()).map(RecordingInfo::getName).containsExactly("remote");
    program.send("recorded");
    program.awaitLine("marked recorded");
    recorder.stopRecording(id);
    long stream = recorder.openStream(id, null);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (byte[] block; (block = recorder.readStream(stream)) != null; ) {
        out.write(block);
      }
    }
    recorder.closeStream(stream);
    recorder.closeRecording(id);
  }

  private void stream(MBeanServerConnection connection, Path file) throws Exception {
    BlockingQueue<RecordedEvent> arrived = new LinkedBlockingQueue<>();
    try (RemoteRecordingStream stream = new RemoteRecordingStream(connection)) {
      stream.setReuse(false);
      stream.onEvent(Mark.NAME, arrived::add);
      stream.startAsync();
      assertArrives("first", arrived);
      long other = recorder.newRecording();
      recorder.startRecording(other);
      recorder.closeRecording(other);
      assertArrives("after a rotation", arrived);
      stream.dump(file);
    }
  }

  private void assertArrives(String text, BlockingQueue<RecordedEvent> arrived) throws Exception {
    program.send(text);
    RecordedEvent event = arrived.poll(PATIENCE_SECONDS, SECONDS);
    assertThat(event).as(text).isNotNull();
    assertThat(event.getString("text")).isEqualTo(text);
    assertThat(event.getThread().getJavaName()).isEqualTo("main");
    assertThat(Recorded.methods(event)).containsExactly("mark", "main");
  }
}
