package jfrnative.image;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.jdk.InternalVMMethod;
import com.oracle.svm.core.snippets.KnownIntrinsics;
import com.oracle.svm.core.stack.StackOverflowCheck;
import com.oracle.svm.core.thread.JavaThreads;
import com.oracle.svm.core.thread.PlatformThreads;
import com.oracle.svm.core.thread.ThreadListener;
import com.oracle.svm.core.thread.VMOperation;
import com.oracle.svm.core.thread.VMThreads;
import com.oracle.svm.core.threadlocal.FastThreadLocalFactory;
import com.oracle.svm.core.threadlocal.FastThreadLocalInt;
import org.graalvm.nativeimage.IsolateThread;

/** Tells the library of each platform thread, and knows when a thread may call it through JNI. */
@InternalVMMethod
final class ThreadHooks implements ThreadListener {
  private static final int STACK_FOR_LIBRARY = 64 * 1024;
  private static final FastThreadLocalInt IS_ANNOUNCED = FastThreadLocalFactory.createInt("jfrnative.announced");

  private static volatile boolean hasBegun;

  /** On the main thread, which ran before there was a library to tell. */
  static void begin() {
    hasBegun = true;
    announce();
  }

  /** Not within a collection, nor on the spare stack that is for throwing a StackOverflowError. */
  static boolean mayWriteEvent() {
    return hasBegun && !VMOperation.isInProgress() && !StackOverflowCheck.singleton().isYellowZoneAvailable();
  }

  /** For the image's own code, which may have taken that spare stack, and cannot take a StackOverflowError. */
  static boolean mayReportFromHook() {
    return IS_ANNOUNCED.get() != 0 && !VMOperation.isInProgress()
        && KnownIntrinsics.readStackPointer().subtract(VMThreads.StackEnd.get()).aboveThan(STACK_FOR_LIBRARY);
  }

  /** The virtual thread that it carries, or else itself. */
  static Thread runner(Thread carrier) {
    Thread mounted = PlatformThreads.getMountedVirtualThread(carrier);
    return mounted != null ? mounted : carrier;
  }

  @Override
  public void beforeThreadRun() {
    if (hasBegun && IS_ANNOUNCED.get() == 0) {
      announce();
    }
  }

  private static void announce() {
    Natives.threadStarted(Thread.currentThread());
    IS_ANNOUNCED.set(1);
  }

  @Override
  @Uninterruptible(reason = "The interface asks for it.")
  public void afterThreadRun() {
    leaveUninterruptibleCode();
  }

  /** Unlike the call through JNI, this cannot fail for lack of memory. */
  @Override
  @Uninterruptible(reason = "The interface asks for it.")
  public void afterThreadExit(IsolateThread isolateThread, Thread thread) {
    Natives.threadHasExited(JavaThreads.getThreadId(thread));
  }

  @Uninterruptible(reason = "The thread can still run Java.", calleeMustBe = false)
  private static void leaveUninterruptibleCode() {
    withdraw();
  }

  private static void withdraw() {
    if (IS_ANNOUNCED.get() == 0) {
      return;
    }
    IS_ANNOUNCED.set(0);
    try {
      Natives.threadEnds(Thread.currentThread());
    } catch (VirtualMachineError e) {
      return; // the image would end the process for it
    } finally {
      EventPaths.forgetWriter();
    }
  }
}
