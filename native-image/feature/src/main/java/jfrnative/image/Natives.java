package jfrnative.image;

import static org.graalvm.nativeimage.c.function.CFunction.Transition.NO_TRANSITION;

import com.oracle.svm.core.jdk.InternalVMMethod;
import com.oracle.svm.core.jni.headers.JNIEnvironment;
import org.graalvm.nativeimage.IsolateThread;
import org.graalvm.nativeimage.c.function.CFunction;
import org.graalvm.nativeimage.c.function.CFunctionPointer;
import org.graalvm.nativeimage.c.function.CodePointer;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.word.Pointer;

/** The library, as the image sees it: C functions, then the natives that image/entry_points.cpp binds. */
@InternalVMMethod
final class Natives {
  private Natives() {}

  @CFunction(value = "jfrnative_is_option", transition = NO_TRANSITION)
  static native byte isOption(CCharPointer word);

  @CFunction(value = "jfrnative_now", transition = NO_TRANSITION)
  static native long now();

  @CFunction("jfrnative_image_create")
  static native void create(
      JNIEnvironment env, CFunctionPointer frameSize, CFunctionPointer callerOfC, CFunctionPointer stackTopInJava);

  @CFunction("jfrnative_image_start")
  static native void start(JNIEnvironment env);

  @CFunction(value = "jfrnative_image_is_long_enough", transition = NO_TRANSITION)
  static native boolean isLongEnough(int kind, long start);

  @CFunction(value = "jfrnative_image_collected", transition = NO_TRANSITION)
  static native void collected(long id, Pointer cause, boolean isComplete, long start, long usedBefore,
      long committedBefore, long used, long committed);

  @CFunction(value = "jfrnative_image_allocated", transition = NO_TRANSITION)
  static native boolean allocated(IsolateThread env, CodePointer ip, Pointer sp, long thread, long type, long bytes);

  @CFunction(value = "jfrnative_image_thread_has_exited", transition = NO_TRANSITION)
  static native void threadHasExited(long thread);

  static native void bindRecorder(Class<?> jvm, String[] natives, String[] eventClasses);

  static native Object writerUnlessNested();

  static native long sharedAddress();

  static native long scopeAddress();

  static native long commitSlowly(long end);

  static native long lookUpClassId(Class<?> type);

  static native void threadStarted(Thread thread);

  static native void threadEnds(Thread thread);

  static native void monitorEntered(long start, Class<?> type, long previousOwner);

  static native void monitorWaited(long start, Class<?> type, long notifier, long timeoutMillis, boolean timedOut);

  static native void parked(long start, Class<?> type, boolean isAbsolute, long time);

  static native void collectedOnRequest(long start);
}
