package jfrnative.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.scenario;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Uses jdk.internal.perf.Perf, and looks at the HotSpot VM whose pid and command it is given. */
public final class Monitoring {
  private static final int CONSTANT = 1;
  private static final int MONOTONIC = 2;
  private static final int VARIABLE = 3;
  private static final int EVENTS = 4;
  private static final int STRING = 5;
  private static final int NO_SUCH_PID = 5_000_000;

  public static void main(String[] arguments) throws IOException {
    String target = arguments[0];
    scenario("listsAndAttaches", () -> listAndAttach(target, arguments[1]));
    scenario("readsCounters", () -> readCounters(Integer.parseInt(target)));
    scenario("createsTexts", Monitoring::createTexts);
    scenario("createsNumbers", Monitoring::createNumbers);
  }

  private static void listAndAttach(String target, String command) throws Exception {
    VirtualMachineDescriptor found =
        VirtualMachine.list().stream().filter(vm -> vm.id().equals(target)).findAny().orElseThrow();
    check(command.startsWith(found.displayName()), found + " is " + command);
    checkEquals(command, VirtualMachine.attach(found.id()).getSystemProperties().getProperty("sun.java.command"));
  }

  private static void readCounters(int target) throws Exception {
    check(textOf(attach(target)).contains("sun.gc.collector.0.name"), "the other VM counts collections");
    checkThrows(IllegalArgumentException.class, () -> attach(NO_SUCH_PID));

    long start = (long) perf("highResCounter");
    Thread.sleep(20);
    check((long) perf("highResCounter") - start >= (long) perf("highResFrequency") / 50, "the clock counts 20 ms");
  }

  private static void createTexts() throws Exception {
    byte[] value = "too long\0".getBytes(ISO_8859_1);
    checkEquals("too l\0", textOf((ByteBuffer) perf("createByteArray", "test.text", VARIABLE, STRING, value, 5)));
    checkOwnCountersHave("test.text", "too l");

    checkThrows(NullPointerException.class, () -> perf("createByteArray", null, VARIABLE, STRING, value, 2));
    checkThrows(NullPointerException.class, () -> perf("createByteArray", "test.a", VARIABLE, STRING, null, 2));
    Class<?> illegal = IllegalArgumentException.class;
    checkThrows(illegal, () -> perf("createByteArray", "test.text", CONSTANT, STRING, value, 2));
    checkThrows(illegal, () -> perf("createByteArray", "test.b", MONOTONIC, STRING, value, 2));
    checkThrows(illegal, () -> perf("createByteArray", "test.c", VARIABLE, EVENTS, value, 2));
  }

  private static void createNumbers() throws Exception {
    ByteBuffer number = (ByteBuffer) perf("createLong", "test.number", VARIABLE, EVENTS, 7L);
    checkEquals(7L, number.order(ByteOrder.nativeOrder()).getLong(0));
    number.put("its bits".getBytes(ISO_8859_1));
    checkOwnCountersHave("test.number", "its bits");

    checkThrows(NullPointerException.class, () -> perf("createLong", null, VARIABLE, EVENTS, 0L));
    Class<?> illegal = IllegalArgumentException.class;
    checkThrows(illegal, () -> perf("createLong", "test.number", CONSTANT, EVENTS, 0L));
    checkThrows(illegal, () -> perf("createLong", "test.text", CONSTANT, EVENTS, 0L));
    checkThrows(illegal, () -> perf("createLong", "test.d", VARIABLE, 7, 0L));
    checkThrows(illegal, () -> perf("createLong", "test.e", 4, EVENTS, 0L));
  }

  private static void checkOwnCountersHave(String name, String value) throws Exception {
    String own = textOf(attach(0));
    check(own.contains(name) && own.contains(value), "our counters have " + name + " and " + value);
  }

  private static ByteBuffer attach(int pid) throws Exception {
    return (ByteBuffer) (Runtime.version().feature() < 19 ? perf("attach", pid, "r") : perf("attach", pid));
  }

  private static String textOf(ByteBuffer bytes) {
    return ISO_8859_1.decode(bytes).toString();
  }

  /** By reflection, since javac hides the class from programs for an older release. */
  private static Object perf(String name, Object... arguments) throws Exception {
    Class<?> type = Class.forName("jdk.internal.perf.Perf");
    Method method =
        Stream.of(type.getMethods())
            .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
            .findAny()
            .orElseThrow();
    return method.invoke(type.getMethod("getPerf").invoke(null), arguments);
  }

  private static void checkThrows(Class<?> expected, Callable<?> call) throws Exception {
    try {
      check(false, "a " + expected + " is thrown, where the result is " + call.call());
    } catch (InvocationTargetException e) {
      checkEquals(expected, e.getCause().getClass());
    }
  }
}
