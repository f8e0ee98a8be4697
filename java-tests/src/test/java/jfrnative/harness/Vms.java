package jfrnative.harness;

import java.util.List;
import java.util.stream.Stream;

/** The VMs that are known, and those that the system property "vms" selects. */
final class Vms {
  private static final List<Vm> KNOWN =
      List.of(
          new Vm("zero17", 17, "zero", Route.LAUNCHER),
          new Vm("stock11", 11, "server", Route.LAUNCHER),
          new Vm("stock17", 17, "server", Route.LAUNCHER),
          new Vm("stock21", 21, "server", Route.LAUNCHER),
          new Vm("stock25", 25, "server", Route.LAUNCHER),
          new Vm("agentpath17", 17, "server", Route.AGENT_PATH),
          new Vm("agentpath25", 25, "server", Route.AGENT_PATH),
          new Vm("builtin11", 11, "server", Route.BUILT_IN),
          new Vm("builtin17", 17, "server", Route.BUILT_IN),
          new Vm("builtin25", 25, "server", Route.BUILT_IN));

  /** With this suffix, a VM runs only the tests marked {@link Core}. */
  private static final String CORE_ONLY = ":core";

  private static final String DEFAULT = "zero17,stock17,stock25,agentpath17:core,agentpath25:core";

  private Vms() {}

  static Stream<Vm> selected(boolean coreTest) {
    return Stream.of(System.getProperty("vms", DEFAULT).strip().split("[,\\s]+"))
        .filter(entry -> coreTest || !entry.endsWith(CORE_ONLY))
        .map(entry -> named(entry.replace(CORE_ONLY, "")));
  }

  private static Vm named(String name) {
    return KNOWN.stream()
        .filter(vm -> vm.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No VM is called '" + name + "'; choose from " + KNOWN));
  }
}
