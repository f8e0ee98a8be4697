package jfrnative.image;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.c.InitializeReservedRegistersPrologue;
import com.oracle.svm.core.c.function.CEntryPointOptions;
import com.oracle.svm.core.c.function.CEntryPointOptions.NoEpilogue;
import com.oracle.svm.core.code.CodeInfo;
import com.oracle.svm.core.code.CodeInfoAccess;
import com.oracle.svm.core.code.CodeInfoQueryResult;
import com.oracle.svm.core.code.CodeInfoTable;
import com.oracle.svm.core.stack.JavaFrameAnchor;
import com.oracle.svm.core.stack.JavaFrameAnchors;
import com.oracle.svm.core.thread.VMThreads;
import com.oracle.svm.core.thread.VMThreads.StatusSupport;
import org.graalvm.nativeimage.IsolateThread;
import org.graalvm.nativeimage.c.function.CEntryPoint;
import org.graalvm.nativeimage.c.function.CEntryPoint.NotIncludedAutomatically;
import org.graalvm.nativeimage.c.function.CEntryPoint.Publish;
import org.graalvm.nativeimage.c.function.CEntryPointLiteral;
import org.graalvm.nativeimage.c.function.CFunctionPointer;
import org.graalvm.nativeimage.c.function.CodePointer;
import org.graalvm.nativeimage.c.type.WordPointer;
import org.graalvm.word.Pointer;

/** What image/frame_walker.h asks of the image, and describes. A thread's JNIEnv is its IsolateThread. */
final class Frames {
  private static final String IN_HANDLER = "May run in a signal handler.";
  // The words of a CodeFrame.
  private static final int IP = 0;
  private static final int SP = 1;

  static final CEntryPointLiteral<CFunctionPointer> FRAME_SIZE =
      CEntryPointLiteral.create(Frames.class, "frameSize", IsolateThread.class, CodePointer.class);
  static final CEntryPointLiteral<CFunctionPointer> CALLER_OF_C =
      CEntryPointLiteral.create(Frames.class, "callerOfC", IsolateThread.class, WordPointer.class);
  static final CEntryPointLiteral<CFunctionPointer> STACK_TOP_IN_JAVA =
      CEntryPointLiteral.create(Frames.class, "stackTopInJava", IsolateThread.class);

  private Frames() {}

  @CEntryPoint(include = NotIncludedAutomatically.class, publishAs = Publish.NotPublished)
  @CEntryPointOptions(prologue = InitializeReservedRegistersPrologue.class, epilogue = NoEpilogue.class)
  @Uninterruptible(reason = IN_HANDLER)
  static long frameSize(IsolateThread thread, CodePointer ip) {
    CodeInfo code = CodeInfoTable.lookupImageCodeInfo(ip);
    if (code.isNull()) {
      return 0;
    }
    long encoded = CodeInfoAccess.lookupEncodedFrameSize(code, ip);
    long size = CodeInfoQueryResult.getTotalFrameSize(encoded);
    return CodeInfoQueryResult.isEntryPoint(encoded) ? -size : size;
  }

  @CEntryPoint(include = NotIncludedAutomatically.class, publishAs = Publish.NotPublished)
  @CEntryPointOptions(prologue = InitializeReservedRegistersPrologue.class, epilogue = NoEpilogue.class)
  @Uninterruptible(reason = IN_HANDLER)
  static boolean callerOfC(IsolateThread thread, WordPointer frame) {
    for (JavaFrameAnchor call = JavaFrameAnchors.getFrameAnchor(); call.isNonNull(); call = call.getPreviousAnchor()) {
      if (call.getLastJavaSP().aboveThan(frame.<Pointer>read(SP))) {
        frame.write(IP, call.getLastJavaIP());
        frame.write(SP, call.getLastJavaSP());
        return true;
      }
    }
    return false;
  }

  @CEntryPoint(include = NotIncludedAutomatically.class, publishAs = Publish.NotPublished)
  @CEntryPointOptions(prologue = InitializeReservedRegistersPrologue.class, epilogue = NoEpilogue.class)
  @Uninterruptible(reason = IN_HANDLER)
  static long stackTopInJava(IsolateThread thread) {
    return StatusSupport.isStatusJava() ? VMThreads.StackBase.get().rawValue() : 0;
  }
}
