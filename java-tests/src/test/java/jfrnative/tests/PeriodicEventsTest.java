package jfrnative.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jfrnative.programs.Periodic.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import jdk.jfr.consumer.RecordedEvent;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.ProgramTest;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.VmTest;
import jfrnative.programs.Periodic;

@Needs(Trait.JFRNATIVE)
class PeriodicEventsTest extends ProgramTest {
  private static final long MB = 1 << 20;

  @Override
  protected Run run(Launch launch) throws IOException {
    return launch
        .write("extra.security", "my.passphrase=" + SECRET)
        .write("keys.txt", "pin\r\n")
        .recorder("-XX:FlightRecorderOptions:redact-key=+@keys.txt")
        .environment("PLAIN", "as it is")
        .environment("Db_Password", SECRET)
        .environment("PIN", SECRET)
        .environment("DATABASE", "mysql://me:" + SECRET + "@db.invalid")
        .flags("-Dplain=visible", "-Dapi.key=a " + SECRET, "-Djava.security.properties=extra.security")
        .flags("-XX:OnError=report --token " + SECRET, "-XX:NativeMemoryTracking=summary")
        .flags("-XX:+UseSerialGC", "-Xms32m", "-Xmx128m", "-Xmn16m", "-XX:MaxTenuringThreshold=9")
        .flags("-XX:MinTLABSize=4k", "-XX:ReservedCodeCacheSize=40m", "-XX:StringTableSize=4096")
        .flags("--add-reads=java.xml=java.sql", "--add-exports=java.base/sun.util.locale=java.sql")
        .flags("-XX:MaxRAMPercentage=12.5", "-XX:MaxJavaStackTraceDepth=77")
        .run(Periodic.class, "--secret", "a " + SECRET, "kept");
  }

  @VmTest
  void machine(Run run) throws IOException {
    assertThat(last(run, "PhysicalMemory").getLong("totalSize")).isEqualTo(number(run, "memory"));
    assertThat(last(run, "PhysicalMemory").getLong("usedSize")).isBetween(MB, number(run, "memory"));
    assertThat(last(run, "CPUInformation").getLong("hwThreads")).isGreaterThanOrEqualTo(number(run, "processors"));
    assertThat(last(run, "VirtualizationInformation").getString("name")).contains("virtualization");
    assertThat(last(run, "ThreadContextSwitchRate").getFloat("switchRate")).isPositive();
    long bits = with(run, "NetworkUtilization", "networkInterface", "lo").getLong("writeRate");
    assertThat(bits / 8.0 * seconds(run, "PhysicalMemory")).isGreaterThan(0.8 * Periodic.SENT);
    if (run.vm().version() >= 25) {
      RecordedEvent resident = last(run, "ResidentSetSize");
      assertThat(resident.getLong("size")).isBetween(16 * MB, resident.getLong("peak"));
      assertThat(last(run, "SwapSpace").getLong("freeSize")).isBetween(0L, last(run, "SwapSpace").getLong("totalSize"));
    }
  }

  @VmTest
  void process(Run run) throws IOException {
    assertThat(last(run, "JVMInformation").getLong("jvmStartTime")).isEqualTo(number(run, "startTime"));
    assertThat(value(run, "InitialEnvironmentVariable", "PLAIN")).isEqualTo("as it is");
    assertThat(value(run, "InitialSystemProperty", "plain")).isEqualTo("visible");
    assertThat(events(run, "NativeLibrary"))
        .allMatch(library -> library.getLong("baseAddress") < library.getLong("topAddress"))
        .anyMatch(library -> library.getString("name").endsWith("/libjvm.so"));
    if (run.vm().version() >= 21) {
      assertThat(last(run, "NativeAgent").getString("path")).endsWith("libjfrnative.so");
    }
  }

  @VmTest
  void secrets(Run run) throws IOException {
    assertThat(value(run, "InitialEnvironmentVariable", "Db_Password")).isEqualTo("[REDACTED]");
    assertThat(value(run, "InitialEnvironmentVariable", "PIN")).isEqualTo("[REDACTED]");
    assertThat(value(run, "InitialEnvironmentVariable", "DATABASE")).isEqualTo("mysql://me:[REDACTED]@db.invalid");
    assertThat(value(run, "InitialSystemProperty", "api.key")).isEqualTo("[REDACTED]");
    assertThat(value(run, "SecurityPropertyModification", "test.token")).isEqualTo("[REDACTED]");
    assertThat(value(run, "SecurityPropertyModification", "test.plain")).isEqualTo("token");
    assertThat(last(run, "JVMInformation").getString("javaArguments")).endsWith(" --secret [REDACTED] kept");
    String command = "sh -c read line --password [REDACTED] -v";
    assertThat(with(run, "SystemProcess", "pid", truth(run, "child")).getString("commandLine")).isEqualTo(command);
    if (run.vm().version() >= 17) {
      assertThat(value(run, "InitialSecurityProperty", "my.passphrase")).isEqualTo("[REDACTED]");
      assertThat(with(run, "ProcessStart", "pid", number(run, "child")).getString("command")).isEqualTo(command);
      assertThat(truth(run, "filesWithMask")).as("the search sees events that are in buffers").isNotEmpty();
    }

    assertThat(new String(run.recording("periodic").bytes(), ISO_8859_1).contains(SECRET)).as("in the file").isFalse();
    assertThat(truth(run, "filesWithSecret")).isEmpty();
  }

  @VmTest
  void threads(Run run) throws IOException {
    RecordedEvent statistics = last(run, "JavaThreadStatistics");
    assertThat(statistics.getLong("activeCount")).isCloseTo(number(run, "threads"), withinPercentage(25));
    assertThat(statistics.getLong("daemonCount")).isEqualTo(statistics.getLong("activeCount") - 1);
    assertThat(with(run, "ThreadAllocationStatistics", "thread.javaName", "worker").getLong("allocated"))
        .isCloseTo(Periodic.ALLOCATED, withinPercentage(5));
    assertThat(last(run, "ThreadDump").getString("result")).contains("\"worker\"", "Periodic.allocateAndCompute");

    RecordedEvent load = with(run, "ThreadCPULoad", "eventThread.javaName", "worker");
    double capacity = seconds(run, "ThreadCPULoad") * number(run, "processors");
    assertThat((load.getFloat("user") + load.getFloat("system")) * capacity)
        .isCloseTo(number(run, "workerNanos") / 1e9, withinPercentage(15));
    assertThat(load.getFloat("user")).isGreaterThan(load.getFloat("system"));
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void loadOfAThreadThatEnds(Run run) {
    RecordedEvent load = with(run, "ThreadCPULoad", "eventThread.javaName", "worker");
    RecordedEvent atEnd = with(run, "ThreadCPULoad", "eventThread.javaName", "brief");
    assertThat(atEnd.getFloat("user") + atEnd.getFloat("system")).isStrictlyBetween(0f, load.getFloat("user"));
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void loaders(Run run) {
    RecordedEvent planted = with(run, "ClassLoaderStatistics", "classLoader.name", "planted");
    assertThat(planted.getLong("classCount")).isEqualTo(1);
    assertThat(planted.getLong("blockSize")).isBetween(1L, planted.getLong("chunkSize"));
    assertThat(with(run, "ClassLoaderStatistics", "classLoader.name", "app").getString("parentClassLoader.name"))
        .isEqualTo("platform");
  }

  @VmTest
  void classesAndModules(Run run) throws IOException {
    assertThat(last(run, "ClassLoadingStatistics").getLong("loadedClassCount"))
        .isCloseTo(number(run, "classes"), withinPercentage(10));
    assertThat(events(run, "ModuleRequire"))
        .map(event -> event.getString("source.name") + " " + event.getString("requiredModule.name"))
        .contains("java.sql java.logging", "java.sql java.base", "java.xml java.sql")
        .doesNotContain("java.logging java.sql");
    assertThat(with(run, "ModuleExport", "exportedPackage.name", "java/sql").<Object>getValue("targetModule")).isNull();
    assertThat(events(run, "ModuleExport"))
        .filteredOn(event -> event.getString("exportedPackage.name").equals("jdk/internal/event"))
        .map(event -> event.getString("targetModule.name"))
        .contains("jdk.jfr");
    assertThat(with(run, "ModuleExport", "exportedPackage.name", "sun/util/locale").getString("targetModule.name"))
        .isEqualTo("java.sql");
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void flags(Run run) {
    assertFlag(run, "BooleanFlag", "UseSerialGC", true);
    assertFlag(run, "UnsignedLongFlag", "MaxHeapSize", 128 * MB);
    assertFlag(run, "DoubleFlag", "MaxRAMPercentage", 12.5);
    assertFlag(run, "StringFlag", "OnError", "report --token [REDACTED]");
    boolean narrowed = run.vm().version() >= 25;
    assertThat(with(run, narrowed ? "IntFlag" : "LongFlag", "name", "MaxJavaStackTraceDepth").getLong("value"))
        .isEqualTo(77);
    assertThat(with(run, "UnsignedIntFlag", "name", "ConcGCThreads").getString("origin")).isEqualTo("Default");
    assertThat(run.recording("periodic").values("jdk.BooleanFlag", "name")).doesNotContain("UseEpsilonGC");
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void heap(Run run) throws IOException {
    assertThat(last(run, "GCConfiguration").getString("youngCollector")).isEqualTo("DefNew");
    assertThat(last(run, "GCConfiguration").getLong("pauseTarget")).isEqualTo(Long.MIN_VALUE);
    assertThat(last(run, "GCHeapConfiguration").getLong("initialSize")).isEqualTo(32 * MB);
    assertThat(last(run, "GCHeapConfiguration").getString("compressedOopsMode")).isEqualTo("32-bit");
    assertThat(last(run, "YoungGenerationConfiguration").getLong("maxSize")).isEqualTo(16 * MB);
    assertThat(last(run, "GCSurvivorConfiguration").getInt("maxTenuringThreshold")).isEqualTo(9);
    assertThat(last(run, "GCTLABConfiguration").getLong("minTLABSize")).isEqualTo(4096);
    if (run.vm().version() >= 21) {
      assertThat(last(run, "GCHeapMemoryUsage").getLong("max")).isEqualTo(number(run, "heap"));
      assertThat(with(run, "GCHeapMemoryPoolUsage", "name", "Tenured Gen").getLong("max")).isEqualTo(112 * MB);
      assertThat(with(run, "NativeMemoryUsage", "type", "Java Heap").getLong("reserved")).isEqualTo(128 * MB);
      assertThat(last(run, "NativeMemoryUsageTotal").getLong("reserved")).isGreaterThan(128 * MB);
    }
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void tables(Run run) {
    assumeTrue(run.recording("periodic").knows("jdk.StringTableStatistics"));
    RecordedEvent strings = last(run, "StringTableStatistics");
    assertThat(strings.getLong("bucketCount") % 4096).isZero();
    assertThat(strings.getDouble("bucketCountAverage") * strings.getLong("bucketCount"))
        .isCloseTo(strings.getLong("entryCount"), withinPercentage(2));
    assertThat(last(run, "SymbolTableStatistics").getLong("entryCount")).isGreaterThan(1000);
  }

  @VmTest
  @Needs(Trait.VM_CALLBACKS)
  void code(Run run) {
    RecordedEvent cache = last(run, "CodeCacheStatistics");
    assertThat(cache.getLong("reservedTopAddress") - cache.getLong("startAddress")).isEqualTo(40 * MB);
    assertThat(last(run, "CodeCacheConfiguration").getLong("startAddress")).isEqualTo(cache.getLong("startAddress"));
    boolean compiles = run.vm().has(Trait.COMPILERS);
    assertThat(cache.getInt("methodCount") > 0).isEqualTo(compiles);
    assertThat(last(run, "CompilerConfiguration").getInt("threadCount") > 0).isEqualTo(compiles);
    assertThat(events(run, "CompilerStatistics").isEmpty()).isEqualTo(!compiles);
    if (compiles) {
      assertThat(last(run, "CompilerStatistics").getInt("compileCount")).isGreaterThan(100);
      assertThat(last(run, "CompilerStatistics").getLong("totalTimeSpent")).isBetween(1L, 600_000L);
    }
  }

  @VmTest
  @Needs({Trait.NO_RECORDER, Trait.VM_CALLBACKS})
  void withJniAlone(Launch launch) throws IOException {
    Run run = run(launch.recorder("-XX:FlightRecorderOptions:host=jni")).assertClean();
    assertThat(events(run, "BooleanFlag")).isEmpty();
    assertThat(last(run, "JVMInformation").getString("jvmVersion")).contains("JRE (" + run.vm().version());
    machine(run);
    process(run);
    secrets(run);
    threads(run);
  }

  private static void assertFlag(Run run, String type, String name, Object value) {
    RecordedEvent flag = with(run, type, "name", name);
    assertThat(flag.<Object>getValue("value")).isEqualTo(value);
    assertThat(flag.getString("origin")).isEqualTo("Command line");
  }

  private static List<RecordedEvent> events(Run run, String type) {
    return run.recording("periodic").events("jdk." + type);
  }

  private static RecordedEvent last(Run run, String type) {
    return assertThat(events(run, type)).as(type).last().actual();
  }

  /** The last event that has this value. */
  private static RecordedEvent with(Run run, String type, String field, Object value) {
    return assertThat(events(run, type))
        .filteredOn(event -> event.getValue(field.split("\\.")[0]) != null && value.equals(event.getValue(field)))
        .as("%s with %s %s", type, field, value)
        .last()
        .actual();
  }

  private static String value(Run run, String type, String key) {
    return with(run, type, "key", key).getString("value");
  }

  /** From the chunk's first event of a type to its last. */
  private static double seconds(Run run, String type) {
    RecordedEvent first = events(run, type).getFirst();
    return Duration.between(first.getStartTime(), last(run, type).getStartTime()).toNanos() / 1e9;
  }

  private static String truth(Run run, String name) throws IOException {
    Properties truth = new Properties();
    try (Reader reader = Files.newBufferedReader(run.file("truth.properties"))) {
      truth.load(reader);
    }
    return truth.getProperty(name);
  }

  private static long number(Run run, String name) throws IOException {
    return Long.parseLong(truth(run, name));
  }
}
