package jdk.jfr.internal;

import java.nio.charset.StandardCharsets;

/** See jdk/eager_instrumentation.h. */
final class FactoryClasses {
    private static final String PREFIX = "jdk/jfr/DynamicEvent";
    // The class's own name is its first constant.
    private static final int HEAD_SIZE = 64;

    private FactoryClasses() {}

    static boolean includes(byte[] classFile) {
        return new String(classFile, 0, Math.min(classFile.length, HEAD_SIZE), StandardCharsets.ISO_8859_1)
                .contains(PREFIX);
    }
}
