package jfrnative.image;

import com.oracle.svm.core.BuildPhaseProvider.AfterCompilation;
import com.oracle.svm.core.heap.UnknownObjectField;
import java.util.Arrays;

/**
 * Which instructions belong to inlined methods. The image knows that only where it makes a call, so a sample would
 * miss a loop that was inlined. InlinedCodeBuilder fills it in.
 */
final class InlinedCode {
  static final InlinedCode TABLE = new InlinedCode();
  static final int NONE = -1;
  // The ints of an inlined call: the method, the place in its caller, and the call through which that was inlined.
  static final int METHOD = 0;
  static final int LINE = 1;
  static final int BYTECODE_INDEX = 2;
  static final int OUTER = 3;
  static final int CALL_SIZE = 4;

  // Ranges of code, by their ascending offsets, and the innermost call of each.
  @UnknownObjectField(availability = AfterCompilation.class) int[] starts;
  @UnknownObjectField(availability = AfterCompilation.class) int[] innermostCalls;
  @UnknownObjectField(availability = AfterCompilation.class) int[] calls;
  // Methods.
  @UnknownObjectField(availability = AfterCompilation.class) Class<?>[] owners;
  @UnknownObjectField(availability = AfterCompilation.class) String[] names;
  @UnknownObjectField(availability = AfterCompilation.class) String[] descriptors;
  @UnknownObjectField(availability = AfterCompilation.class) int[] modifiers;

  /** Puts the methods that were inlined at this offset on top of the one that was compiled. */
  Site sitesAt(int offset, Site compiled) {
    int found = Arrays.binarySearch(starts, offset);
    int range = found >= 0 ? found : -found - 2;
    return range < 0 ? compiled : sitesOf(innermostCalls[range], compiled);
  }

  private Site sitesOf(int call, Site compiled) {
    if (call == NONE) {
      return compiled;
    }
    Site caller = sitesOf(calls[call + OUTER], compiled);
    caller.line = calls[call + LINE];
    caller.bytecodeIndex = calls[call + BYTECODE_INDEX];
    int method = calls[call + METHOD];
    return new Site(owners[method], names[method], descriptors[method], modifiers[method], true, caller);
  }
}
