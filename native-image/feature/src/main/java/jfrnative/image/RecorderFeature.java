package jfrnative.image;

import com.oracle.svm.core.SubstrateOptions;
import com.oracle.svm.core.VMInspectionOptions;
import com.oracle.svm.core.jdk.RuntimeSupport;
import com.oracle.svm.core.jfr.JfrFeature;
import com.oracle.svm.core.thread.ThreadListenerSupport;
import com.oracle.svm.core.util.UserError;
import com.oracle.svm.hosted.FeatureImpl.BeforeAnalysisAccessImpl;
import com.oracle.svm.hosted.FeatureImpl.BeforeImageWriteAccessImpl;
import com.oracle.svm.hosted.FeatureImpl.FeatureAccessImpl;
import com.oracle.svm.hosted.c.NativeLibraries;
import java.nio.file.Path;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;

/** Builds jfrnative into an image. The jar's native-image.properties turns it on. */
public final class RecorderFeature implements Feature {
  private static final int KNOWN_JDK = 25;

  private Path libraries;
  private EventClasses events;

  /** For the builder. */
  public RecorderFeature() {}

  @Override
  public String getDescription() {
    return "The jfrnative flight recorder";
  }

  @Override
  public void afterRegistration(AfterRegistrationAccess access) {
    refuseWhatCannotWork();
    libraries = Rewriter.unpackLibraries();
    events = new EventClasses(((FeatureAccessImpl) access).findSubclasses(jdk.jfr.Event.class));
    Rewriter.rewrite(libraries, events);
    RuntimeClassInitialization.initializeAtBuildTime(getClass().getPackageName());
    JfrModule.initializeAtRunTime();
  }

  private static void refuseWhatCannotWork() {
    if (JfrFeature.isInConfiguration(false)) {
      throw UserError.abort("jfrnative replaces GraalVM's flight recorder, and an image cannot have both. "
          + "Leave jfr out of --enable-monitoring, or take jfrnative's jar off the class path.");
    }
    if (VMInspectionOptions.hasJvmstatSupport() || VMInspectionOptions.hasJCmdSupport()) {
      throw UserError.abort("jfrnative answers jps and jcmd itself. "
          + "Leave jvmstat and jcmd out of --enable-monitoring, or take jfrnative's jar off the class path.");
    }
    if (SubstrateOptions.SharedLibrary.getValue()) {
      throw UserError.abort("jfrnative records only in executables. Take its jar off the class path of a library.");
    }
    if (Runtime.version().feature() != KNOWN_JDK) {
      throw UserError.abort("This jfrnative needs GraalVM for JDK %d, not %s.", KNOWN_JDK, Runtime.version());
    }
  }

  @Override
  public void duringSetup(DuringSetupAccess access) {
    ThreadListenerSupport.get().register(new ThreadHooks());
  }

  @Override
  public void beforeAnalysis(BeforeAnalysisAccess access) {
    NativeLibraries linked = ((BeforeAnalysisAccessImpl) access).getNativeLibraries();
    linked.getLibraryPaths().add(libraries.toString());
    linked.addStaticNonJniLibrary("jfrnative");

    events.register(access);
    Startup.configure(events.names(), JfrModule.nativeMethods(), JfrModule.configurations());
    JfrModule.register();
    JniTable.register(access);
    ProcessListing.register(access);
    if (SubstrateOptions.ParseRuntimeOptions.getValue()) {
      RuntimeSupport.getRuntimeSupport().addStartupHook(new Startup());
    } else { // such an image leaves it to the program to run those hooks
      RuntimeSupport.getRuntimeSupport().addInitializationHook(new Startup());
    }
  }

  @Override
  public void afterCompilation(AfterCompilationAccess access) {
    InlinedCodeBuilder.fill(access);
  }

  /** So that the image needs no shared library for the C++ code. */
  @Override
  public void beforeImageWrite(BeforeImageWriteAccess access) {
    ((BeforeImageWriteAccessImpl) access).registerLinkerInvocationTransformer(linker -> {
      linker.addNativeLinkerOption("-static-libgcc");
      return linker;
    });
  }
}
