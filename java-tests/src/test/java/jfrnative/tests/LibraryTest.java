package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jfrnative.harness.Child;
import jfrnative.harness.Product;
import jfrnative.harness.Run;
import org.junit.jupiter.api.Test;

class LibraryTest {
  @Test
  void exportsOnlyItsEntryPoints() {
    Run symbols = Child.tool("nm", "--dynamic", "--defined-only", "--format=just-symbols", Product.LIBRARY);
    assertThat(symbols.assertExitCode(0).stdout().lines())
        .contains("Agent_OnLoad")
        .allMatch(name -> name.matches("(Agent|JNI)_On(Load|Attach|Unload)\\w*|(jfr|(Java_)?jfrnative)_\\w+"));
  }

  @Test
  void needsNothingButLibc() {
    for (Path file : List.of(Product.LIBRARY, Product.COMMAND)) {
      assertThat(Child.tool("ldd", file).assertExitCode(0).stdout().lines())
          .as("libraries of %s", file)
          .anyMatch(line -> line.contains("libc.so"))
          .allMatch(line -> line.matches(".*(linux-vdso|ld-linux[-\\w]*|libc|libm)\\.so.*"));
    }
  }
}
