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
    private static final long NO_THREAD = -1; // an attaching thread has the id 0 at first

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final ThreadLocal<Writer> WRITERS = newCarrierLocal();
    // Quicker than WRITERS, by the id of a platform thread. Threads race to fill it, and each believes only its own.
    private static final Writer[] RECENT_WRITERS = new Writer[1024];
    // Threads race to fill it. An entry is whole once it is seen, and a wrong one is only a miss.
    private static final ClassId[] CLASS_IDS = new ClassId[8192];
    private static volatile boolean callsNoJava;

    static {
        clearAsThreadsEnd(RECENT_WRITERS);
    }

    private static final class Writer {
        final long platformThreadId;
        Object eventWriter;
        long threadId;
        long shared;

        Writer(long platformThreadId) {
            this.platformThreadId = platformThreadId;
        }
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
        long threadId = currentThreadId();
        Writer writer = writerOf(threadId);
        return writer != null && writer.threadId == threadId ? writer.eventWriter : refresh(writer, threadId);
    }

    private static long currentThreadId() {
        return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    }

    private static Writer writerOf(long threadId) {
        Writer recent = RECENT_WRITERS[(int) threadId & (RECENT_WRITERS.length - 1)];
        return recent != null && recent.platformThreadId == threadId ? recent : WRITERS.get();
    }

    private static Object refresh(Writer known, long threadId) {
        Object eventWriter = writerOfCurrentThread();
        if (eventWriter == null) {
            return null;
        }
        Writer writer = known == null ? new Writer(threadId == 0 || isCarried() ? NO_THREAD : threadId) : known;
        if (writer.eventWriter != eventWriter) {
            writer.shared = sharedAddress();
            writer.eventWriter = eventWriter;
        }
        writer.threadId = threadId;
        if (known == null) {
            WRITERS.set(writer);
            RECENT_WRITERS[(int) threadId & (RECENT_WRITERS.length - 1)] = writer;
        }
        return eventWriter;
    }

    static long commit(long end) {
        Writer writer = callsNoJava ? null : writerOf(currentThreadId());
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

    private static native void clearAsThreadsEnd(Object[] writers);

    private static native boolean isCarried();

    private static native Object writerOfCurrentThread();

    private static native Object writerUnlessNested();

    private static native long sharedAddress();

    private static native long commitSlowly(long end);

    private static native long lookUpClassId(Class<?> type);
}
