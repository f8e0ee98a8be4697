package jdk.jfr.internal;

import jdk.internal.misc.Unsafe;

/** What the event writer and the string pool are rewritten to call. See jdk/string_paths.h. */
public final class StringWriter {
    private static final byte CHARS_ENCODING = 4;
    private static final byte LATIN1_ENCODING = 5;
    private static final int LONGEST_PREFIX = 6;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long VALUE = UNSAFE.objectFieldOffset(String.class, "value");
    private static final long CODER = UNSAFE.objectFieldOffset(String.class, "coder");
    private static final long BYTES_START = bytesStart();
    // The hashes of recent strings. Threads race to fill it, and a wrong answer only changes what is pooled.
    private static final int[] RECENT = new int[2048];

    private StringWriter() {}

    public static boolean wasSeenLately(String text) {
        int hash = text.hashCode();
        int index = (hash * 0x9E3779B9) >>> 21;
        if (RECENT[index] == hash) {
            return true;
        }
        RECENT[index] = hash;
        return false;
    }

    public static int maxSize(String text) {
        long size = LONGEST_PREFIX + text.length() * (isLatin1(text) ? 1L : 3L);
        return (int) Math.min(size, Integer.MAX_VALUE);
    }

    /** Returns the position after the string. */
    public static long put(boolean hasRoom, long position, String text) {
        if (!hasRoom) {
            return position;
        }
        int length = text.length();
        boolean isLatin1 = isLatin1(text);
        UNSAFE.putByte(position, isLatin1 ? LATIN1_ENCODING : CHARS_ENCODING);
        long next = putVarint(position + 1, length);
        if (isLatin1) {
            copy(UNSAFE.getReference(text, VALUE), next, length);
            return next + length;
        }
        for (int i = 0; i < length; i++) {
            next = putVarint(next, text.charAt(i));
        }
        return next;
    }

    // Unsafe.copyMemory would call methods of Class, which may be traced, and so write an event within this one.
    private static void copy(Object bytes, long position, int length) {
        int done = 0;
        for (; done <= length - Long.BYTES; done += Long.BYTES) {
            UNSAFE.putLong(null, position + done, UNSAFE.getLong(bytes, BYTES_START + done));
        }
        for (; done < length; done++) {
            UNSAFE.putByte(null, position + done, UNSAFE.getByte(bytes, BYTES_START + done));
        }
    }

    private static native long bytesStart();

    private static boolean isLatin1(String text) {
        return UNSAFE.getByte(text, CODER) == 0;
    }

    private static long putVarint(long position, int value) {
        long next = position;
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            UNSAFE.putByte(next++, (byte) (rest | 0x80));
        }
        UNSAFE.putByte(next, (byte) rest);
        return next + 1;
    }
}
