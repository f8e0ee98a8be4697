package jfrnative.image;

import static com.oracle.svm.core.Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE;

import com.oracle.svm.core.NeverInline;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.genscavenge.GCImpl;
import com.oracle.svm.core.genscavenge.HeapAccounting;
import com.oracle.svm.core.genscavenge.HeapImpl;
import com.oracle.svm.core.heap.GCCause;
import com.oracle.svm.core.jdk.InternalVMMethod;
import com.oracle.svm.core.jdk.UninterruptibleUtils;
import com.oracle.svm.core.jfr.JfrGCWhen;
import com.oracle.svm.core.snippets.KnownIntrinsics;
import com.oracle.svm.core.thread.JavaThreads;
import com.oracle.svm.core.thread.PlatformThreads;
import com.oracle.svm.core.threadlocal.FastThreadLocalFactory;
import com.oracle.svm.core.threadlocal.FastThreadLocalLong;
import jdk.graal.compiler.word.Word;
import org.graalvm.nativeimage.CurrentIsolate;
import org.graalvm.nativeimage.StackValue;
import org.graalvm.word.Pointer;
import org.graalvm.word.UnsignedWord;

/** The image calls the hooks of GraalVM's recorder even without it. These send them to image/image_events.h. */
@InternalVMMethod
final class VmEvents {
  // ImageEvents::Timed.
  private static final int MONITOR_ENTER = 0;
  private static final int MONITOR_WAIT = 1;
  private static final int PARK = 2;
  private static final int SYSTEM_GC = 3;
  private static final int LONGEST_CAUSE = 64;

  // Of the thread, at its last sample.
  private static final FastThreadLocalLong ALLOCATED = FastThreadLocalFactory.createLong("jfrnative.allocated");

  // Of the collection in hand.
  private static long start;
  private static long usedBefore;
  private static long committedBefore;
  private static String cause;

  private VmEvents() {}

  /** A class never moves in an image. */
  static Class<?> classAt(long address) {
    return (Class<?>) Word.<Pointer>pointer(address).toObject();
  }

  /** The arguments are those of the kind's native. An Error must not reach the image, which holds a new lock. */
  static void report(int kind, long since, Object subject, long thread, long time, boolean flag) {
    if (!Natives.isLongEnough(kind, since) || !ThreadHooks.mayReportFromHook()) {
      return;
    }
    Class<?> type = subject == null ? null : subject.getClass();
    try {
      switch (kind) {
        case MONITOR_ENTER -> Natives.monitorEntered(since, type, thread);
        case MONITOR_WAIT -> Natives.monitorWaited(since, type, thread, time, flag);
        case PARK -> Natives.parked(since, type, flag, time);
        default -> Natives.collectedOnRequest(since);
      }
    } catch (VirtualMachineError e) {
      return; // the program will find for itself that it is out of stack or heap
    }
  }

  @NeverInline("Its caller is the top of the stack.")
  @Uninterruptible(reason = "Its frames must stay where they are.")
  static void allocated(Class<?> type) {
    long total = PlatformThreads.getThreadAllocatedBytes();
    Thread thread = PlatformThreads.fromVMThread(CurrentIsolate.getCurrentThread());
    if (thread != null && Natives.allocated(CurrentIsolate.getCurrentThread(), KnownIntrinsics.readReturnAddress(),
        KnownIntrinsics.readCallerStackPointer(), JavaThreads.getThreadId(thread),
        Word.objectToUntrackedPointer(type).rawValue(), total - ALLOCATED.get())) {
      ALLOCATED.set(total);
    }
  }

  static void aroundCollection(boolean isBefore) {
    HeapAccounting heap = HeapImpl.getAccounting();
    long used = heap.getUsedBytes().rawValue();
    long committed = heap.getCommittedBytes().rawValue();
    if (isBefore) {
      start = Natives.now();
      usedBefore = used;
      committedBefore = committed;
    } else {
      collected(GCImpl.getGCImpl().getCollectionEpoch().rawValue(), GCImpl.getGCImpl().isCompleteCollection(), used, committed);
    }
  }

  @Uninterruptible(reason = "Has a buffer on the stack.")
  private static void collected(long id, boolean isComplete, long used, long committed) {
    Pointer text = StackValue.get(3 * LONGEST_CAUSE + 1);
    int length = cause.length() < LONGEST_CAUSE ? cause.length() : LONGEST_CAUSE;
    UninterruptibleUtils.String.toModifiedUTF8(cause, length, text, text.add(3 * LONGEST_CAUSE + 1), true, null);
    Natives.collected(id, text, isComplete, start, usedBefore, committedBefore, used, committed);
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.JfrTicks")
  static final class Ticks {
    @Substitute
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    static long elapsedTicks() {
      return Natives.now();
    }
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.SubstrateJVM")
  static final class ThreadIds {
    @Substitute
    @Uninterruptible(reason = CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    static long getCurrentThreadId() {
      return JavaThreads.getCurrentThreadIdOrZero();
    }
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.events.JavaMonitorEnterEvent")
  static final class MonitorEnter {
    @Substitute
    static void emit(Object monitor, long previousOwner, long since) {
      report(MONITOR_ENTER, since, monitor, previousOwner, 0, false);
    }
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.events.JavaMonitorWaitEvent")
  static final class MonitorWait {
    @Substitute
    static void emit(long since, Object monitor, long notifier, long timeoutMillis, boolean timedOut) {
      if (monitor != null) {
        report(MONITOR_WAIT, since, monitor, notifier, timeoutMillis, timedOut);
      }
    }
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.events.ThreadParkEvent")
  static final class Park {
    @Substitute
    static void emit(long since, Object blocker, boolean isAbsolute, long time) {
      report(PARK, since, blocker, 0, time, isAbsolute);
    }
  }

  @TargetClass(className = "com.oracle.svm.core.jfr.events.SystemGCEvent")
  static final class SystemGc {
    @Substitute
    static void emit(long since, boolean isConcurrent) {
      report(SYSTEM_GC, since, null, 0, 0, isConcurrent);
    }
  }

  @TargetClass(className = "com.oracle.svm.core.genscavenge.ThreadLocalAllocation")
  static final class Allocations {
    @Substitute
    private static void sampleSlowPathAllocation(Object object, UnsignedWord size, int arrayLength) {
      allocated(object.getClass());
    }
  }

  @TargetClass(className = "com.oracle.svm.core.genscavenge.JfrGCHeapSummaryEvent")
  static final class HeapSummary {
    @Substitute
    static void emit(JfrGCWhen when) {
      aroundCollection(when == JfrGCWhen.BEFORE_GC);
    }
  }

  @TargetClass(className = "com.oracle.svm.core.genscavenge.JfrGCEvents")
  static final class Collections {
    @Substitute
    static void emitGarbageCollectionEvent(UnsignedWord id, GCCause why, long since) {
      cause = why.getName();
    }
  }
}
