#include "shell.h"
#include "temporary_directory.h"
#include "test_vm.h"

namespace jfrnative {
namespace {

ShellResult run_minivm(const std::string& kind, const std::string& option) {
  const TemporaryDirectory scratch;
  return run_shell(fmt::format("'{}' '{}/lib/{}/libjvm.so' '-Djava.class.path={}' '-Djava.io.tmpdir={}' '{}' Program",
                               MINIVM, jdk_home("17 " + kind), kind, FIXTURE_CLASSES, scratch.path(), option));
}

TEST(MiniVm, RecordsTheProgramTheCollectorAndItself) {
  const TemporaryDirectory directory;
  const ShellResult run = run_minivm("zero", "-XX:StartFlightRecording:filename=" + directory / "a.jfr");
  ASSERT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, testing::Not(testing::HasSubstr("jfrnative:")));

  const ShellResult printed =
      run_shell(fmt::format("'{}/bin/jfr' print --events "
                            "'program.*,minivm.*,GarbageCollection,ExecutionSample,Shutdown' '{}' | tr -s ' \n' ' '",
                            jdk_home("17"), directory / "a.jfr"));
  for (const char* expected : {
           R"(program.Greeting \{[^}]* text = "hello" [^}]*\[ Program.main\(String\[\]\) line: 24 \])",
           R"(minivm.ClassParsed \{[^}]* className = "Program.Greeting" size = [0-9]+ bytes eventThread = "main")",
           R"(minivm.ClassParsed \{[^}]* className = "Program.Greeting"[^}]* java.lang.ClassLoader.defineClass)",
           R"(jdk.GarbageCollection \{[^}]* gcId = [0-9]+ name = "MiniMarkSweep")",
           R"(jdk.ExecutionSample \{[^}]* sampledThread = "main"[^}]* Program.spin\(\) line: [0-9]+ Program.main)",
           R"(jdk.Shutdown \{[^}]* reason = "main has returned")",
       }) {
    EXPECT_THAT(printed.output, testing::ContainsRegex(expected));
  }
}

TEST(MiniVm, AVmWithARecorderOfItsOwnIsRefused) {
  const ShellResult run = run_minivm("server", "-Xint");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, testing::HasSubstr("minivm: this VM has a recorder of its own"));
}

TEST(Library, ExportsItsInterfaceAndNothingElse) {
  const std::string shared = LIBRARY;
  for (const std::string& list :
       {"nm --dynamic --defined-only '" + shared + "'",
        "nm --extern-only --defined-only '" + shared.substr(0, shared.rfind(".so")) + ".a'"}) {
    const std::string others = run_shell(list + " | grep -Ev ' (jfr_|jfrnative_|Agent_On|JNI_On|Java_)|^$|:$'").output;
    EXPECT_EQ(others, "") << list;
    EXPECT_THAT(run_shell(list).output, testing::HasSubstr(" T jfr_create_jfr\n"));
  }
}

}  // namespace
}  // namespace jfrnative
