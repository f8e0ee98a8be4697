package jfrnative.programs;

import static java.util.stream.Collectors.joining;

import java.lang.StackWalker.Option;
import java.util.Set;
import jdk.jfr.Event;
import jdk.jfr.Name;

/** An event that carries, beside its stack trace, what StackWalker saw at the same place. */
@Name(StackProbe.NAME)
public final class StackProbe extends Event {
  public static final String NAME = "test.StackProbe";

  private static final StackWalker WALKER = StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES));

  String callers;

  /** The test forbids inlining this, so that its callers are compiled alike whether or not it records. */
  public static void probe(boolean record) {
    if (record) {
      StackProbe event = new StackProbe();
      event.callers = WALKER.walk(frames -> frames.skip(1).map(StackProbe::describe).collect(joining("\n")));
      event.commit();
    }
  }

  public static String describe(String className, String method, boolean isNative, int line, int index) {
    // The suffix of a hidden class's name is spelled differently in a recording.
    int suffix = className.indexOf("0x");
    String name = (suffix < 0 ? className : className.substring(0, suffix - 1)) + "." + method;
    return isNative ? name + " native" : name + ":" + line + "@" + index;
  }

  private static String describe(StackWalker.StackFrame frame) {
    return describe(
        frame.getClassName(),
        frame.getMethodName(),
        frame.isNativeMethod(),
        frame.getLineNumber(),
        frame.getByteCodeIndex());
  }
}
