package jfrnative.tests;

import static jfrnative.programs.Scenarios.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import jfrnative.harness.Child;
import jfrnative.harness.Core;
import jfrnative.harness.Jdks;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.Vm;
import jfrnative.harness.VmTest;
import jfrnative.programs.Operated;

/** What an operator does to a program that was started with no option. jattach is used most, as it starts at once. */
@Needs(Trait.JFRNATIVE)
class ToolsTest {
  private static final String PROGRAM = Operated.class.getName();

  private Child program;
  private String command;

  @VmTest
  @Core
  void findsRecordsAndInspects(Launch launch) throws Exception {
    try (Child started = launch.flags("-Downer=Zoë").start(Operated.class, "first", "second")) {
      program = started;
      program.awaitLine("ready");
      command = launch.vm().command(Operated.class) + " first second";
      assertThat(tool(17, "jps", "-lvm")).containsPattern(pid() + " " + command + " .*-Downer=Zo");
      record(launch);
      if (launch.vm().has(Trait.NO_RECORDER)) {
        inspect(launch.vm());
        useAttachApi(!launch.vm().has(Trait.NATIVE_IMAGE));
        answersAfterItsSocketsAreDeleted();
      }
      if (launch.vm().has(Trait.NO_RECORDER) && launch.vm().has(Trait.HOTSPOT)) {
        Child.tool("sh", "-c", "kill -QUIT " + pid());
        program.awaitLine("Full thread dump");
      }
      Run run = end();
      assertThat(run.stdout().split("Full thread dump")).as("forwarding dumps no threads").hasSizeLessThan(3);
      assertThat(run.recording("dümp 1").marks()).containsExactly("early");
      assertThat(run.recording("stopped").marks()).containsExactly("early", "late");
    }
  }

  private void record(Launch launch) throws Exception {
    assertThat(jcmd("JFR.configure stackdepth=20 maxchunksize=2m")).contains("Stack depth: 20", "chunk size: 2");
    String setting = launch.vm().version() >= 17 ? "+test.Mark#enabled=true" : "disk=true";
    assertThat(tool(17, "jcmd", pid(), "JFR.start", "name=mine", "settings=none", setting))
        .contains("Started recording 1");
    mark("early");
    assertThat(tool(25, "jcmd", pid(), "JFR.check")).containsPattern("name=mine .*\\(running\\)");
    assertThat(jcmd("JFR.dump name=mine filename='" + launch.file("dümp 1.jfr") + "'")).contains("Dumped recording");
    assertThat(jcmd("VM.log what=jfr=info")).isBlank();
    mark("late");
    if (launch.vm().version() >= 21) {
      await("the view, which lags a second, has the mark", () -> jcmd("JFR.view test.Mark").contains("early"));
    }
    assertThat(jcmd("JFR.stop name=mine filename=stopped.jfr")).contains("Stopped recording");
    assertThat(jcmd("JFR.stop name=mine")).contains("Could not stop");
    assertThat(program.awaitLine("[")).as("what VM.log turned on").containsPattern("\\[info *]\\[jfr");
    String[] snapshot = {"-J-Djstat.showUnsupported=true", "-snap", pid()};
    await("the counters follow", () -> tool(17, "jstat", snapshot).matches("(?s).*jfrnative.events=[1-9].*"));
    assertThat(tool(25, "jcmd", pid(), "PerfCounter.print"))
        .containsPattern("jfrnative.events=[1-9]")
        .containsPattern("jfrnative.eventBytes=[1-9]")
        .containsPattern("jfrnative.chunks=[1-9]")
        .contains("jfrnative.lostBytes=0");
  }

  private void inspect(Vm vm) {
    assertThat(tool(17, "jcmd", "-l")).contains(pid() + " " + command);
    assertThat(tool(17, "jcmd", pid(), "PerfCounter.print")).containsPattern("sun.os.hrt.ticks=[1-9]");
    assertThat(jcmd("help").lines()).contains("JFR.start", "JFR.configure", "Thread.print", "VM.log", "help");
    assertThat(jcmd("help JFR.dump")).contains("Syntax : JFR.dump [options]", "filename");
    // Espresso shows a thread no stack but its own.
    String frame = vm.has(Trait.HOTSPOT) ? PROGRAM + ".main(Operated.java:" : "java.lang.Thread.run(";
    assertThat(jcmd("Thread.print")).containsPattern("\"main\" #\\d prio=5").contains("\tat " + frame);
    assertThat(tool(17, "jstack", pid())).contains("java.lang.Thread.State: RUNNABLE", "(java.base@");
    assertThat(jcmd("VM.version")).containsPattern("VM version .*\nJDK \\d+");
    assertThat(jcmd("VM.uptime -date")).matches("\\d{4}-\\S+: \\d{1,3}\\.\\d{3} s\\s*");
    assertThat(jcmd("VM.system_properties")).contains("owner=Zo");
    assertThat(refusal("No.such")).contains("IllegalArgumentException: Unknown diagnostic command");
    assertThat(refusal("VM.version now")).contains("should be empty");
    assertThat(refusal("JFR.configure depth=1")).contains("Unknown argument 'depth' in diagnostic command.");
    assertThat(jcmd("JFR.check colour=red")).contains("Unknown argument 'colour' in diagnostic command.");
  }

  private void useAttachApi(boolean hasManagementAgent) throws Exception {
    VirtualMachine vm = VirtualMachine.attach(pid());
    assertThat(vm.getSystemProperties()).containsEntry("sun.java.command", command);
    if (hasManagementAgent) {
      useManagementAgent(vm);
    }
    vm.detach();
  }

  private static void useManagementAgent(VirtualMachine vm) throws Exception {
    String address = vm.startLocalManagementAgent();
    assertThat(vm.getAgentProperties()).containsValue(address);
    try (JMXConnector jmx = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
      assertThat(jmx.getMBeanServerConnection().getAttribute(new ObjectName("java.lang:type=Runtime"), "VmName"))
          .isEqualTo(vm.getSystemProperties().get("java.vm.name"));
    }
  }

  private void answersAfterItsSocketsAreDeleted() throws Exception {
    Files.deleteIfExists(Path.of(socket() + ".vm"));
    Files.delete(socket());
    await("the socket comes back", () -> Files.exists(socket()));
    assertThat(jcmd("VM.version")).contains("JDK");
    assertThat(jcmd("JFR.check")).contains("No available recordings");
  }

  @VmTest
  @Needs(Trait.NO_RECORDER)
  void sendsNoSignalToAVmThatTakesNone(Launch launch) throws Exception {
    try (Child started = launch.flags("-Xrs").start(Operated.class)) {
      program = started;
      program.awaitLine("ready");
      await("the recorder answers", () -> jcmd("help").contains("JFR.start"));
      assertThat(jcmd("VM.version")).contains("JDK");
      end();
    }
  }

  @VmTest
  @Core
  @Needs(Trait.NO_RECORDER)
  void flagsTurnItOff(Launch launch) throws Exception {
    try (Child started = launch.flags("-XX:+DisableAttachMechanism", "-XX:-UsePerfData").start(Operated.class)) {
      program = started;
      program.awaitLine("ready");
      assertThat(toolFiles()).noneMatch(Files::exists);
      end();
    }
  }

  private Run end() throws Exception {
    program.send("");
    Run run = program.finish().assertClean();
    assertThat(toolFiles()).noneMatch(Files::exists);
    return run;
  }

  private void mark(String text) throws Exception {
    program.send(text);
    program.awaitLine("marked " + text);
  }

  private String pid() {
    return Long.toString(program.pid());
  }

  private Path socket() {
    return Path.of("/tmp/.java_pid" + pid());
  }

  private List<Path> toolFiles() {
    Path counters = Path.of("/tmp/hsperfdata_" + System.getProperty("user.name"), pid());
    return List.of(socket(), Path.of(socket() + ".vm"), Path.of("/tmp/.attach_pid" + pid()), counters);
  }

  private static String tool(int jdk, String name, String... arguments) {
    Object[] command = new Object[arguments.length + 1];
    command[0] = Jdks.home(jdk, "server").resolve("bin").resolve(name);
    System.arraycopy(arguments, 0, command, 1, arguments.length);
    return Child.tool(command).assertExitCode(0).stdout();
  }

  private String jcmd(String line) {
    return Child.tool("jattach", pid(), "jcmd", line).assertExitCode(0).stdout().split("code = 0\n", 2)[1];
  }

  private String refusal(String line) {
    return Child.tool("jattach", pid(), "jcmd", line).assertExitCode(255).stdout();
  }
}
