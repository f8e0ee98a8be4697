package jfrnative.image;

import java.nio.ByteBuffer;
import java.util.List;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature.BeforeAnalysisAccess;
import org.graalvm.nativeimage.hosted.RuntimeReflection;
import org.graalvm.nativeimage.hosted.RuntimeResourceAccess;

/** What VirtualMachine.list() needs to read other processes' counters, in an image that calls it. */
@Platforms(Platform.HOSTED_ONLY.class)
final class ProcessListing {
  private ProcessListing() {}

  static void register(BeforeAnalysisAccess access) {
    Class<?> reader = access.findClassByName("sun.jvmstat.perfdata.monitor.AbstractPerfDataBuffer");
    if (reader != null) {
      access.registerReachabilityHandler(during -> registerParts(reader.getModule()), reader);
    }
  }

  private static void registerParts(Module jvmstat) {
    RuntimeResourceAccess.addResource(jvmstat, "sun/jvmstat/perfdata/resources/aliasmap");
    RuntimeReflection.register(ByteBuffer.class);
    for (String name : List.of("sun.jvmstat.PlatformSupportImpl", "sun.jvmstat.perfdata.monitor.v2_0.PerfDataBuffer")) {
      Class<?> type = JfrModule.load(name);
      RuntimeReflection.register(type);
      RuntimeReflection.register(type.getDeclaredConstructors());
    }
  }
}
