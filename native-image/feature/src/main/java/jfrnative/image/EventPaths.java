package jfrnative.image;

import com.oracle.svm.core.SubstrateUtil;
import com.oracle.svm.core.hub.DynamicHub;
import com.oracle.svm.core.jdk.InternalVMMethod;
import com.oracle.svm.core.thread.JavaThreads;
import com.oracle.svm.core.threadlocal.FastThreadLocalFactory;
import com.oracle.svm.core.threadlocal.FastThreadLocalLong;
import com.oracle.svm.core.threadlocal.FastThreadLocalObject;
import com.oracle.svm.core.threadlocal.FastThreadLocalWord;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import jdk.graal.compiler.word.Word;
import jdk.jfr.internal.event.EventWriter;
import org.graalvm.word.Pointer;

/** The usual case of the natives that every event calls. It is to an image what CompiledPaths is to HotSpot. */
@InternalVMMethod
final class EventPaths {
  // Offsets in JavaWriter::Shared.
  private static final int COMMIT_WORD = 0;
  private static final int ATTENTION = 8;

  // These belong to the carrier. OWNER is the id of the thread that the writer names, or 0 without a writer.
  private static final FastThreadLocalLong OWNER = FastThreadLocalFactory.createLong("jfrnative.owner");
  private static final FastThreadLocalObject<EventWriter> WRITER =
      FastThreadLocalFactory.createObject(EventWriter.class, "jfrnative.writer");
  private static final FastThreadLocalWord<Pointer> SHARED = FastThreadLocalFactory.createWord("jfrnative.shared");
  // Points at a word that is not 0 while the library runs Java on this thread.
  private static final FastThreadLocalWord<Pointer> SCOPE = FastThreadLocalFactory.createWord("jfrnative.scope");

  private static EventWriter muteWriter;
  // By the image's own number for a class. Threads race to fill it, and an entry that is lost is only a miss.
  private static volatile long[] classIds = {};

  private EventPaths() {}

  static void prepare() {
    muteWriter = SubstrateUtil.cast(new JdkSubstitutions.Writer(0, 0, 0, false, false, true), EventWriter.class);
  }

  static void forgetWriter() {
    OWNER.set(0);
    WRITER.set(null);
  }

  static EventWriter writer() {
    if (!ThreadHooks.mayWriteEvent()) {
      return muteWriter;
    }
    if (OWNER.get() == JavaThreads.getCurrentThreadId()) {
      return SCOPE.get().readLong(0) == 0 ? WRITER.get() : muteWriter;
    }
    return refresh();
  }

  private static EventWriter refresh() {
    EventWriter writer = (EventWriter) Natives.writerUnlessNested();
    SCOPE.set(Word.pointer(Natives.scopeAddress()));
    if (writer != null && SCOPE.get().readLong(0) == 0) {
      if (writer != WRITER.get()) {
        SHARED.set(Word.pointer(Natives.sharedAddress()));
        WRITER.set(writer);
      }
      OWNER.set(JavaThreads.getCurrentThreadId());
    }
    return writer;
  }

  static long commit(long end) {
    Pointer shared = SHARED.get();
    if (OWNER.get() == 0 || shared.readInt(ATTENTION) != 0) {
      return Natives.commitSlowly(end);
    }
    VarHandle.releaseFence();
    shared.<Pointer>readWord(COMMIT_WORD).writeLong(0, end);
    return end;
  }

  static long classId(Class<?> type) {
    int index = DynamicHub.fromClass(type).getTypeID();
    long[] ids = classIds;
    if (index >= ids.length) {
      ids = Arrays.copyOf(ids, 2 * index + 1);
      classIds = ids;
    }
    if (ids[index] == 0) {
      ids[index] = Natives.lookUpClassId(type);
    }
    return ids[index];
  }
}
