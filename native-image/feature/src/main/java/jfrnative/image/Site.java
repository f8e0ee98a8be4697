package jfrnative.image;

import com.oracle.svm.core.code.CodeInfo;
import com.oracle.svm.core.code.CodeInfoAccess;
import com.oracle.svm.core.code.CodeInfoDecoder.FrameInfoCursor;
import com.oracle.svm.core.code.CodeInfoTable;
import com.oracle.svm.core.code.FrameInfoQueryResult;
import com.oracle.svm.core.jdk.StackTraceUtils;
import java.util.List;
import jdk.graal.compiler.word.Word;
import org.graalvm.nativeimage.c.function.CodePointer;

/** A method that was compiled into an instruction. image/image_host.cpp reads the fields. */
final class Site {
  private static final List<String> OWN_PACKAGES = List.of(
      "com.oracle.svm.", "jdk.graal.compiler.", "jfrnative.image.", "org.graalvm.nativeimage.", "org.graalvm.word.");

  final Class<?> owner;
  final String name;
  final String descriptor;
  final int modifiers;
  final boolean isHidden;
  final boolean isInlined;
  int line = -1;
  int bytecodeIndex;
  Site caller;

  Site(Class<?> owner, String name, String descriptor, int modifiers, boolean isInlined, Site caller) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.modifiers = modifiers;
    this.isInlined = isInlined;
    this.caller = caller;
    isHidden = !StackTraceUtils.shouldShowFrame(owner, name);
  }

  /**
   * The innermost, or null. The image's own methods are left out, as a VM's are. The address follows a call, unless a
   * signal has found a thread there; then the innermost has no line.
   */
  static Site at(long address, boolean followsCall) {
    CodePointer ip = Word.pointer(address);
    CodeInfo code = CodeInfoTable.lookupImageCodeInfo(ip);
    FrameInfoCursor cursor = new FrameInfoCursor();
    cursor.initialize(code, ip, false);
    Site first = null;
    Site last = null;
    while (cursor.advance()) {
      FrameInfoQueryResult frame = cursor.get();
      if (isImagesOwn(frame.getSourceClass()) || (!followsCall && cursor.hasCaller())) {
        continue;
      }
      Site site = new Site(frame.getSourceClass(), frame.getSourceMethodName(), frame.getSourceMethodSignature(),
          frame.getSourceMethodModifiers(), cursor.hasCaller(), null);
      if (!followsCall) {
        return InlinedCode.TABLE.sitesAt((int) CodeInfoAccess.relativeIP(code, ip), site);
      }
      site.line = frame.getSourceLineNumber();
      site.bytecodeIndex = frame.getBci();
      if (last == null) {
        first = site;
      } else {
        last.caller = site;
      }
      last = site;
    }
    return first;
  }

  static boolean isImagesOwn(Class<?> type) {
    for (String prefix : OWN_PACKAGES) {
      if (type == null || type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
