package jfrnative.image;

import com.oracle.svm.core.util.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;

/** Changes classes in the builder, as jfrnative does elsewhere when they load. See native-image/rewriter. */
@Platforms(Platform.HOSTED_ONLY.class)
final class Rewriter {
  private static final String REWRITER = "libjfrnative-rewriter.so";

  private Rewriter() {}

  /** Into a private folder, which goes when the builder ends. */
  static Path unpackLibraries() {
    String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
    try {
      Path folder = Files.createTempDirectory("jfrnative");
      folder.toFile().deleteOnExit();
      for (String name : List.of(REWRITER, "libjfrnative.a")) {
        try (InputStream library = Rewriter.class.getResourceAsStream(platform + "/" + name)) {
          UserError.guarantee(library != null, "jfrnative's jar has no %s for %s.", name, platform);
          folder.resolve(name).toFile().deleteOnExit();
          Files.copy(library, folder.resolve(name));
        }
      }
      return folder;
    } catch (IOException e) {
      throw UserError.abort(e, "jfrnative cannot unpack its libraries into java.io.tmpdir: %s", e);
    }
  }

  @SuppressWarnings("restricted")
  static void rewrite(Path libraries, EventClasses events) {
    Class<?>[] jdkClasses =
        Stream.of("jdk.jfr.internal.JVMUpcalls", "jdk.jfr.internal.JVMSupport", "jdk.jfr.internal.RepositoryChunk",
                "jdk.jfr.internal.StringPool", "jdk.jfr.internal.event.EventWriter",
                "java.lang.Throwable", "java.lang.Error", "com.oracle.svm.core.code.CodeInfoEncoder")
            .map(JfrModule::load)
            .toArray(Class<?>[]::new);
    try {
      System.load(libraries.resolve(REWRITER).toString());
      retransform(jdkClasses, events.all().toArray(Class<?>[]::new), events.registeredLater().toArray(Class<?>[]::new));
    } catch (IllegalStateException | UnsatisfiedLinkError e) {
      throw UserError.abort(e, "jfrnative: %s", e.getMessage());
    }
  }

  private static native void retransform(Class<?>[] jdkClasses, Class<?>[] eventClasses, Class<?>[] registeredLater);
}
