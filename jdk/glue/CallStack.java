package jdk.jfr.internal;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes the top of a stack. It runs inside events, so it has no lambda: linking one throws, which is an event too. */
@SuppressWarnings("overloads") // both interfaces have an andThen, which nothing calls
final class CallStack implements Function<Stream<StackFrame>, StackFrame[]>, Consumer<StackFrame> {
    private static final StackWalker WALKER = StackWalker.getInstance(
            EnumSet.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES, Option.SHOW_REFLECT_FRAMES));

    private final StackFrame[] frames;
    private int count;

    private CallStack(int limit) {
        frames = new StackFrame[limit];
    }

    /** Begins with its caller. */
    static StackFrame[] top(int limit) {
        return WALKER.walk(new CallStack(1 + limit));
    }

    /** The same frames as numbers, which spares the caller some twenty calls through JNI for each. */
    static long[] sites(int limit) {
        return CallSites.idsOf(WALKER.walk(new CallStack(1 + limit)));
    }

    @Override
    public StackFrame[] apply(Stream<StackFrame> stack) {
        Spliterator<StackFrame> next = stack.spliterator();
        for (boolean more = true; more && count < frames.length; ) {
            more = next.tryAdvance(this);
        }
        return Arrays.copyOfRange(frames, 1, count);
    }

    @Override
    public void accept(StackFrame frame) {
        frames[count++] = frame;
    }
}
