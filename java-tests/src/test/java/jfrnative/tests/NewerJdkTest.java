package jfrnative.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.constant.MethodTypeDesc;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import jfrnative.harness.Jdks;
import jfrnative.harness.Launch;
import jfrnative.harness.Needs;
import jfrnative.harness.Run;
import jfrnative.harness.Trait;
import jfrnative.harness.Vm;
import jfrnative.harness.VmTest;
import jfrnative.programs.NewNative;

@Needs(Trait.JFRNATIVE)
class NewerJdkTest {
  private static final String JVM_CLASS = "jdk/jfr/internal/JVM.class";

  @VmTest
  void unknownNativeWarnsOnceAndThrows(Launch launch) throws Exception {
    Path patched = launch.file("patch").resolve(JVM_CLASS);
    Files.createDirectories(patched.getParent());
    Files.write(patched, withNewNative(launch.vm()));
    Run run =
        launch
            .flags("--patch-module=jdk.jfr=patch", "--add-exports=jdk.jfr/jdk.jfr.internal=ALL-UNNAMED")
            .run(NewNative.class)
            .assertExitCode(0);
    assertThat(run.problems()).singleElement().asString().contains("newer than jfrnative", NewNative.NAME + "(D)Ljava");
    assertThat(run.recording("recorded").marks()).hasSize(2).containsOnly("UnsupportedOperationException");
  }

  private static byte[] withNewNative(Vm vm) throws Exception {
    Map<String, String> home = Map.of("java.home", Jdks.home(vm.version(), vm.engine()).toString());
    try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), home)) {
      ClassModel original = ClassFile.of().parse(image.getPath("/modules/jdk.jfr", JVM_CLASS));
      int access = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC | ClassFile.ACC_NATIVE;
      MethodTypeDesc type = MethodTypeDesc.ofDescriptor("(D)Ljava/lang/String;");
      ClassTransform addNative = ClassTransform.endHandler(it -> it.withMethod(NewNative.NAME, type, access, _ -> {}));
      return ClassFile.of().transformClass(original, addNative);
    }
  }
}
