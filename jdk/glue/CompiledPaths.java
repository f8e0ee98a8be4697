package jdk.jfr.internal;

import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;

/**
 * Stands in for the natives of JVM that HotSpot's compilers would replace with calls to the built-in recorder. The
 * usual case of each stays in Java, where it costs less than a call through JNI. Nothing here may block: a virtual
 * thread has to stay on its carrier until its event ends.
 */
final class CompiledPaths {
    // Offsets in JavaWriter::Shared.
    private static final int COMMIT_WORD = 0;
    private static final int ATTENTION = 8;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final ThreadLocal<Writer> WRITERS = newCarrierLocal();
    // Threads race to fill it. An entry is whole once it is seen, and a wrong one is only a miss.
    private static final ClassId[] CLASS_IDS = new ClassId[8192];
    private static volatile boolean callsNoJava;

    private static final class Writer {
        Object eventWriter;
        long threadId;
        long shared;
    }

    private static final class ClassId {
        final WeakReference<Class<?>> type;
        final long id;

        ClassId(Class<?> type, long id) {
            this.type = new WeakReference<>(type);
            this.id = id;
        }
    }

    private CompiledPaths() {}

    static native long counterTime();

    /** For when the JDK's methods may be traced: the ones used here would then write an event within an event. */
    static void callNoJavaFromNowOn() {
        callsNoJava = true;
    }

    static Object getEventWriter() {
        if (callsNoJava) {
            return writerUnlessNested();
        }
        Writer writer = WRITERS.get();
        long threadId = UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
        return writer != null && writer.threadId == threadId ? writer.eventWriter : refresh(writer, threadId);
    }

    private static Object refresh(Writer known, long threadId) {
        Object eventWriter = writerOfCurrentThread();
        if (eventWriter == null) {
            return null;
        }
        Writer writer = known == null ? new Writer() : known;
        if (writer.eventWriter != eventWriter) {
            writer.shared = sharedAddress();
            writer.eventWriter = eventWriter;
        }
        writer.threadId = threadId;
        if (known == null) {
            WRITERS.set(writer);
        }
        return eventWriter;
    }

    static long commit(long end) {
        Writer writer = callsNoJava ? null : WRITERS.get();
        if (writer == null || UNSAFE.getIntVolatile(null, writer.shared + ATTENTION) != 0) {
            return commitSlowly(end);
        }
        UNSAFE.putLongRelease(null, UNSAFE.getLong(writer.shared + COMMIT_WORD), end);
        return end;
    }

    static long getClassId(Class<?> type) {
        if (callsNoJava) {
            return lookUpClassId(type);
        }
        int index = System.identityHashCode(type) & (CLASS_IDS.length - 1);
        ClassId entry = CLASS_IDS[index];
        if (entry == null || entry.type.get() != type) {
            entry = new ClassId(type, lookUpClassId(type));
            CLASS_IDS[index] = entry;
        }
        return entry.id;
    }

    private static native ThreadLocal<Writer> newCarrierLocal();

    private static native Object writerOfCurrentThread();

    private static native Object writerUnlessNested();

    private static native long sharedAddress();

    private static native long commitSlowly(long end);

    private static native long lookUpClassId(Class<?> type);
}
