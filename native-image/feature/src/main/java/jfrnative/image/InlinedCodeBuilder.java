package jfrnative.image;

import com.oracle.graal.pointsto.infrastructure.OriginalClassProvider;
import com.oracle.svm.hosted.FeatureImpl.AfterCompilationAccessImpl;
import com.oracle.svm.hosted.meta.HostedType;
import com.oracle.svm.hosted.meta.HostedUniverse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.code.SourceMapping;
import jdk.graal.compiler.graph.NodeSourcePosition;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.Feature.AfterCompilationAccess;

/** Fills InlinedCode from the compiler's source positions. */
@Platforms(Platform.HOSTED_ONLY.class)
final class InlinedCodeBuilder {
  /** A shorter run of instructions counts for the caller, which keeps the table small. */
  private static final int SHORTEST_RANGE = 16;

  private record Call(int method, int line, int bytecodeIndex, int outer) {}

  private final Map<ResolvedJavaMethod, Integer> methods = new LinkedHashMap<>();
  private final Map<Call, Integer> calls = new LinkedHashMap<>();
  private final List<Integer> starts = new ArrayList<>();
  private final List<Integer> innermostCalls = new ArrayList<>();
  private final Set<Class<?>> shownClasses;

  private InlinedCodeBuilder(HostedUniverse universe) {
    shownClasses = universe.getTypes().stream()
        .filter(type -> type.getWrapped().isReachable())
        .<Class<?>>map(HostedType::getJavaClass)
        .filter(type -> !Site.isImagesOwn(type))
        .collect(Collectors.toSet());
  }

  static void fill(AfterCompilationAccess access) {
    AfterCompilationAccessImpl image = (AfterCompilationAccessImpl) access;
    InlinedCodeBuilder builder = new InlinedCodeBuilder(image.getUniverse());
    for (var compiled : image.getCodeCache().getOrderedCompilations()) {
      builder.add(compiled.getLeft().getCodeAddressOffset(), compiled.getRight());
    }
    builder.copyTo(InlinedCode.TABLE);
  }

  private void add(int offset, CompilationResult code) {
    List<NodeSourcePosition> current = List.of();
    int start = 0;
    int end = 0;
    // Instructions without a position belong to the range that they follow.
    for (SourceMapping mapping : code.getSourceMappings()) {
      List<NodeSourcePosition> frames = shownFrames(mapping.getSourcePosition());
      if (mapping.getStartOffset() < end) {
        continue;
      }
      if (!areSameCalls(frames, current)) {
        addRange(offset + start, mapping.getStartOffset() - start, current);
        current = frames;
        start = mapping.getStartOffset();
      }
      end = mapping.getEndOffset();
    }
    addRange(offset + start, end - start, current);
    addRange(offset + end, 0, List.of());
  }

  /** Outermost first, up to the first inlined method that is the image's own, or whose class the image lacks. */
  private List<NodeSourcePosition> shownFrames(NodeSourcePosition position) {
    List<NodeSourcePosition> frames = new ArrayList<>();
    for (NodeSourcePosition each = position; each != null; each = each.getCaller()) {
      if (each.getCaller() != null && (each.isSubstitution() || !shownClasses.contains(ownerOf(each.getMethod())))) {
        frames.clear();
      } else {
        frames.addFirst(each);
      }
    }
    return frames;
  }

  private static boolean areSameCalls(List<NodeSourcePosition> a, List<NodeSourcePosition> b) {
    return a.size() == b.size() && IntStream.range(1, a.size()).allMatch(i ->
        a.get(i).getMethod().equals(b.get(i).getMethod()) && a.get(i - 1).getBCI() == b.get(i - 1).getBCI());
  }

  private void addRange(int start, int size, List<NodeSourcePosition> frames) {
    int call = InlinedCode.NONE;
    for (int i = 1; size >= SHORTEST_RANGE && i < frames.size(); i++) {
      NodeSourcePosition caller = frames.get(i - 1);
      int method = methods.computeIfAbsent(frames.get(i).getMethod(), added -> methods.size());
      int line = caller.getMethod().asStackTraceElement(caller.getBCI()).getLineNumber();
      call = calls.computeIfAbsent(
          new Call(method, line, caller.getBCI(), call), added -> calls.size() * InlinedCode.CALL_SIZE);
    }
    if (!starts.isEmpty() && starts.getLast() == start) {
      starts.removeLast();
      innermostCalls.removeLast();
    }
    if (starts.isEmpty() || innermostCalls.getLast() != call) {
      starts.add(start);
      innermostCalls.add(call);
    }
  }

  private void copyTo(InlinedCode table) {
    table.starts = starts.stream().mapToInt(Integer::intValue).toArray();
    table.innermostCalls = innermostCalls.stream().mapToInt(Integer::intValue).toArray();
    table.calls = calls.keySet().stream()
        .flatMapToInt(call -> IntStream.of(call.method(), call.line(), call.bytecodeIndex(), call.outer())).toArray();
    Map<String, String> texts = new HashMap<>();
    table.owners = methods.keySet().stream().map(InlinedCodeBuilder::ownerOf).toArray(Class<?>[]::new);
    table.names = methods.keySet()
                      .stream()
                      .map(method -> shared(texts, method.asStackTraceElement(0).getMethodName()))
                      .toArray(String[] ::new);
    table.descriptors = methods.keySet().stream()
        .map(method -> shared(texts, method.getSignature().toMethodDescriptor())).toArray(String[]::new);
    table.modifiers = methods.keySet().stream().mapToInt(ResolvedJavaMethod::getModifiers).toArray();
  }

  /** A copy, since the image has closed its table of interned strings. */
  private static String shared(Map<String, String> texts, String text) {
    return texts.computeIfAbsent(text, String::new);
  }

  private static Class<?> ownerOf(ResolvedJavaMethod method) {
    return OriginalClassProvider.getJavaClass(method.getDeclaringClass());
  }
}
