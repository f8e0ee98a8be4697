#include <unistd.h>

#include "shell.h"
#include "support/file.h"
#include "temporary_directory.h"
#include "test_vm.h"

namespace jfrnative {
namespace {

TEST(Tools, GetTheVmsCodeAndCounters) {
  const TemporaryDirectory dumps;
  setenv("JITDUMPDIR", dumps.path().c_str(), 1);
  const char instructions[] = "machine code";
  const jfrnative_code stub{sizeof stub, instructions, 4, "call stub"};
  EXPECT_FALSE(jfrnative_wants_code());
  EXPECT_THAT(jfrnative_on_code_load(&stub), FailsWith(JFRNATIVE_ERROR_ORDER, "no recorder"));

  const char* option = "-XX:FlightRecorderOptions:jit-map";
  JNIEnv* env = bare_vm().env;
  int64_t* counter = nullptr;
  EXPECT_OK(jfrnative_create(bare_vm().vm, nullptr, 1, &option));
  EXPECT_TRUE(jfrnative_wants_code());
  EXPECT_OK(jfrnative_on_code_load(&stub));
  EXPECT_THAT(jfrnative_add_counter(env, "vm.used", JFRNATIVE_BYTES, &counter), FailsWith(JFRNATIVE_ERROR_ORDER, ""));
  start_recorder();

  jfrnative_code_line line{instructions + 4, "a/B.java", 7};
  jfrnative_code method{sizeof method, instructions + 4, 8, "run", "a/B", "(I)V", &line, 1};
  EXPECT_OK(jfrnative_on_code_load(&method));
  EXPECT_OK(jfrnative_on_code_unload(method.address));
  line.address = instructions;
  EXPECT_THAT(jfrnative_on_code_load(&method), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "outside the code"));
  method.descriptor = "(I";
  EXPECT_THAT(jfrnative_on_code_load(&method), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "not a method descriptor"));
  method.class_name = nullptr;
  EXPECT_THAT(jfrnative_on_code_load(&method), FailsWith(JFRNATIVE_ERROR_NULL, "class_name"));
  EXPECT_THAT(jfrnative_on_code_load(nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "code is null"));

  const std::string map = fmt::format("/tmp/perf-{}.map", getpid());
  const auto start = reinterpret_cast<uintptr_t>(instructions);
  EXPECT_EQ(read_file(map), fmt::format("{:x} 4 call stub\n{:x} 8 void a.B.run(int)\n", start, start + 4));
  unlink(map.c_str());
  EXPECT_THAT(read_file(dumps / fmt::format("jit-{}.dump", getpid())),
              testing::AllOf(testing::HasSubstr("a/B.java"), testing::HasSubstr("ine code")));

  EXPECT_OK(jfrnative_add_counter(env, "java.test.used", JFRNATIVE_BYTES, &counter));
  *counter = 4711;
  EXPECT_THAT(jfrnative_add_counter(env, "java.test.used", JFRNATIVE_BYTES, &counter),
              FailsWith(JFRNATIVE_ERROR_FAILED, "already exists"));
  EXPECT_THAT(jfrnative_add_counter(env, "b", JFRNATIVE_ADDRESS, &counter), FailsWith(JFRNATIVE_ERROR_TYPE, "unit"));
  const auto [code, output] = run_shell(fmt::format("'{}/bin/jstat' -snap {}", jdk_home("17"), getpid()));
  EXPECT_THAT(output, testing::HasSubstr("java.test.used=4711"));
}

TEST(Crash, LeavesTheRecordingInAFile) {
  const TemporaryDirectory directory;
  recording_env();
  const jfrnative_event* event = declare("vm.LastWords", {{"text", JFRNATIVE_STRING}});
  probe("start", "");
  EXPECT_OK(commit(event, {jfrnative_text("out of luck")}));
  ASSERT_EQ(chdir(directory.path().c_str()), 0);
  jfrnative_on_crash();
  const auto [code, output] = run_shell(fmt::format("'{}/bin/jfr' print hs_err_pid{}.jfr", jdk_home("17"), getpid()));
  EXPECT_THAT(output, testing::HasSubstr("out of luck"));
  probe("stop", "vm.");
}

}  // namespace
}  // namespace jfrnative
