package jfrnative.libraries;

import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.scenario;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.netty.buffer.AdaptiveByteBufAllocator;
import io.opentelemetry.instrumentation.api.config.IncludeExclude;
import io.opentelemetry.instrumentation.runtimetelemetry.RuntimeTelemetry;
import io.opentelemetry.instrumentation.runtimetelemetry.RuntimeTelemetryBuilder;
import io.opentelemetry.instrumentation.runtimetelemetry.internal.Experimental;
import io.opentelemetry.instrumentation.runtimetelemetry.internal.Internal;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.LongPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.PointData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs in the VM under test, and uses three libraries that know jdk.jfr but not jfrnative. */
public final class Libraries {
  public static final int BUFFER_SIZE = 1234;
  public static final String METRICS_FILE = "metrics.properties";
  private static final List<String> AWAITED_METRICS =
      List.of(
          "jvm.buffer.count",
          "jvm.class.loaded",
          "jvm.cpu.context_switch",
          "jvm.cpu.longlock",
          "jvm.cpu.recent_utilization",
          "jvm.memory.allocation",
          "jvm.thread.count");

  private static volatile byte[] garbage;

  /** Surefire passes over nested classes. */
  static final class Sample {
    @Test
    void passes() {}

    @Test
    void fails() {
      throw new IllegalStateException("as planned");
    }
  }

  public static void main(String[] args) throws Exception {
    recorded("junit", Libraries::junit);
    recorded("netty", Libraries::netty);
    scenario("openTelemetry", Libraries::openTelemetry);
  }

  private static void junit(Recording recording) {
    recording.start();
    LauncherFactory.create()
        .execute(LauncherDiscoveryRequestBuilder.request().selectors(selectClass(Sample.class)).build());
  }

  private static void netty(Recording recording) {
    List.of("AllocateChunk", "AllocateBuffer", "FreeBuffer").forEach(name -> recording.enable("io.netty." + name));
    recording.start();
    new AdaptiveByteBufAllocator().directBuffer(BUFFER_SIZE).release();
  }

  /** Leaves the metrics in a file. With JMX turned off, all of them come from events. */
  private static void openTelemetry() throws Exception {
    InMemoryMetricReader reader = InMemoryMetricReader.create();
    SdkMeterProvider meters = SdkMeterProvider.builder().registerMetricReader(reader).build();
    OpenTelemetrySdk sdk = OpenTelemetrySdk.builder().setMeterProvider(meters).build();
    RuntimeTelemetryBuilder builder = RuntimeTelemetry.builder(sdk);
    Experimental.setJfrMetrics(builder, IncludeExclude.builder().setIncluded("*").build());
    Internal.setDisableJmx(builder, true);
    RuntimeTelemetry metrics = builder.build();
    Properties values = new Properties();
    try (metrics) {
      await(
          "these have values: " + AWAITED_METRICS,
          () -> {
            allocateAndWait();
            reader.collectAllMetrics().forEach(metric -> keep(metric, values));
            return values.keySet().containsAll(AWAITED_METRICS);
          });
    } finally {
      try (Writer out = Files.newBufferedWriter(Path.of(METRICS_FILE))) {
        values.store(out, null);
      }
    }
  }

  private static synchronized void allocateAndWait() throws InterruptedException {
    garbage = new byte[1 << 20];
    Libraries.class.wait(200);
  }

  private static void keep(MetricData metric, Properties values) {
    double sum = metric.getData().getPoints().stream().mapToDouble(Libraries::value).sum();
    if (sum > 0) {
      values.setProperty(metric.getName(), Double.toString(sum));
    }
  }

  private static double value(PointData point) {
    if (point instanceof HistogramPointData histogram) {
      return histogram.getSum();
    }
    return point instanceof LongPointData whole ? whole.getValue() : ((DoublePointData) point).getValue();
  }
}
