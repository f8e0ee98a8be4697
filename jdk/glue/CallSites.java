package jdk.jfr.internal;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.Unsafe;

/**
 * Numbers each place in a method. A class owns the table of its sites, so they go when it does.
 *
 * <p>Threads race to fill a table. A site is whole once it is seen, and one that is lost only gets a second number.
 */
final class CallSites extends ClassValue<CallSites.Site[]> {
    private static final CallSites TABLES = new CallSites();
    private static final AtomicLong LAST_ID = new AtomicLong();
    private static final int BUCKETS = 32;
    // From JDK 22 getDescriptor() loads every class that it names, and the frame has the text in a field.
    private static final long TYPE = offsetOfType();

    static final class Site {
        final long id = LAST_ID.incrementAndGet();
        final int index;
        final String name;
        final String descriptor;
        final Site next;

        Site(int index, String name, String descriptor, Site next) {
            this.index = index;
            this.name = name;
            this.descriptor = descriptor;
            this.next = next;
        }
    }

    private CallSites() {}

    static long[] idsOf(StackFrame[] frames) {
        long[] ids = new long[frames.length];
        Class<?> owner = null;
        Site[] table = null;
        for (int i = 0; i < frames.length; i++) {
            Class<?> next = frames[i].getDeclaringClass();
            if (next != owner) {
                owner = next;
                table = TABLES.get(owner);
            }
            ids[i] = find(table, frames[i]).id;
        }
        return ids;
    }

    @Override
    protected Site[] computeValue(Class<?> type) {
        return new Site[BUCKETS];
    }

    private static Site find(Site[] table, StackFrame frame) {
        int index = frame.getByteCodeIndex();
        String name = frame.getMethodName(); // has the VM fill in the type too
        Object type = TYPE < 0 ? null : Unsafe.getUnsafe().getReference(frame, TYPE);
        String descriptor = type instanceof String ? (String) type : frame.getDescriptor();
        int bucket = (index + name.length()) & (BUCKETS - 1);
        Site first = table[bucket];
        for (Site site = first; site != null; site = site.next) {
            if (site.index == index && site.name.equals(name) && site.descriptor.equals(descriptor)) {
                return site;
            }
        }
        return table[bucket] = new Site(index, name, descriptor, first);
    }

    private static long offsetOfType() {
        for (Field field : CallStack.top(1)[0].getClass().getDeclaredFields()) {
            if (field.getName().equals("type")) {
                return Unsafe.getUnsafe().objectFieldOffset(field);
            }
        }
        return -1;
    }
}
