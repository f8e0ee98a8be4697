package jfrnative.harness;

import java.util.List;
import java.util.stream.Stream;

/** The VMs that are known, and those that the system property "vms" selects. */
final class Vms {
  /** Leaves JVMTI unused, so that the route's own hook does the work. */
  private static final String JNI_HOST = "-XX:FlightRecorderOptions:host=jni";

  private static final List<Vm> KNOWN =
      List.of(
          new Vm("zero17", 17, "zero", Route.LAUNCHER),
          new Vm("stock11", 11, "server", Route.LAUNCHER),
          new Vm("stock17", 17, "server", Route.LAUNCHER),
          new Vm("stock21", 21, "server", Route.LAUNCHER),
          new Vm("stock25", 25, "server", Route.LAUNCHER),
          new Vm("agentpath17", 17, "server", Route.AGENT_PATH),
          new Vm("agentpath25", 25, "server", Route.AGENT_PATH),
          new Vm("agentjar17", 17, "zero", Route.AGENT_JAR, JNI_HOST),
          new Vm("agentjar25", 25, "server", Route.AGENT_JAR),
          new Vm("library17", 17, "zero", Route.LOAD_LIBRARY),
          new Vm("library25", 25, "server", Route.LOAD_LIBRARY),
          new Vm("prepared17", 17, "zero", Route.PREPARED, JNI_HOST),
          new Vm("prepared25", 25, "server", Route.PREPARED),
          new Vm("espresso17", 17, Vm.ESPRESSO, Route.INCLUDED),
          new Vm("espresso21", 21, Vm.ESPRESSO, Route.INCLUDED),
          new Vm("image25", 25, Vm.IMAGE, Route.INCLUDED),
          new Vm("builtin11", 11, "server", Route.BUILT_IN),
          new Vm("builtin17", 17, "server", Route.BUILT_IN),
          new Vm("builtin21", 21, "server", Route.BUILT_IN),
          new Vm("builtin25", 25, "server", Route.BUILT_IN));

  /** With this suffix, a VM runs only the tests marked {@link Core}. */
  private static final String CORE_ONLY = ":core";

  /** What fits into CI's time on a slow machine. The stage more_vms of scripts/test has the rest. */
  private static final String DEFAULT =
      "zero17,stock11:core,stock17:core,stock21:core,stock25,"
          + "agentjar17:core,library17:core,prepared17:core,espresso17:core";

  private Vms() {}

  static Stream<Vm> selected(boolean coreTest) {
    return Stream.of(System.getProperty("vms", DEFAULT).strip().split("[,\\s]+"))
        .filter(entry -> coreTest || !entry.endsWith(CORE_ONLY))
        .map(entry -> named(entry.replace(CORE_ONLY, "")));
  }

  static Vm named(String name) {
    return KNOWN.stream()
        .filter(vm -> vm.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No VM is called '" + name + "'; choose from " + KNOWN));
  }
}
