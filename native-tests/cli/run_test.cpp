#include <gmock/gmock.h>

#include "shell.h"
#include "temporary_directory.h"

namespace jfrnative {
namespace {

using testing::HasSubstr;

// An installation whose library is empty, and whose `java` is a script.
struct Launcher : testing::Test {
  Launcher() {
    save_file(directory / "lib/libjfrnative.so", "");
    std::filesystem::create_directory(directory / "bin");
    std::filesystem::copy_file(LAUNCHER, directory / "bin/jfrnative");
    std::filesystem::create_symlink("bin/jfrnative", directory / "link");
  }

  ShellResult run(const std::string& java_script, const std::string& command) const {
    save_file(directory / "java", "#!/bin/sh\n" + java_script);
    return run_shell(fmt::format("cd '{}'; chmod +x java; unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS; {}",
                                 directory.path(), command));
  }

  TemporaryDirectory directory;
};

TEST_F(Launcher, BecomesTheVmWithTheAgentFirst) {
  const ShellResult result = run(R"sh(printf '%s|' "$@" "$((OUTER - $$))" "${JAVA_TOOL_OPTIONS-unset}"; exit 42)sh",
                                 "export OUTER=$$ JAVA_TOOL_OPTIONS=-Xlog:jfr; exec ./link run -- ./java "
                                 "'-XX:StartFlightRecording:filename=a b.jfr' Main '[a,b]' '' -- --help -Xlog:jfr");
  EXPECT_EQ(result.exit_code, 42);
  EXPECT_EQ(result.output, "-agentpath:" + std::filesystem::canonical(directory / "lib/libjfrnative.so").native() +
                               "='-Xlog:jfr' '-XX:StartFlightRecording:filename=a b.jfr'|Main|[a,b]||--|--help|"
                               "-Xlog:jfr|0|unset|");
}

TEST_F(Launcher, AWrapperGoesBeforeTheLauncher) {
  for (const char* command : {"run", "doctor", "prepare out"}) {
    const ShellResult result = run("", fmt::format("./link {} -- /usr/bin/env X=1 ./java Main", command));
    EXPECT_EQ(result.exit_code, 1) << command;
    EXPECT_THAT(result.output, HasSubstr("put env and its options before jfrnative")) << command;
  }
  EXPECT_EQ(run("echo $X", "env X=1 nice ./link run -- ./java Main").output, "1\n");
}

TEST_F(Launcher, JavaReadsTheCopiesOfFilesAndPipes) {
  save_file(directory / "vm", "-XX:-FlightRecorder -Dvm='one two'");
  save_file(directory / "arguments", "-Dbig=" + std::string(3 << 20, 'x') +
                                         "\n-XX:StartFlightRecording -XX:VMOptionsFile=vm -XX:+FlightRecorder");
  const ShellResult result =
      run(fmt::format(R"(echo "[$2]"; shift; exec '{}' "$@")", JAVA),
          "echo -Dpiped=three | ./link run -- ./java @arguments @/dev/stdin -XshowSettings:properties -version");
  EXPECT_EQ(result.exit_code, 0);
  for (const char* expected : {"[@/proc/", "vm = one two", "piped = three", "big = xxx"}) {
    EXPECT_NE(result.output.find(expected), std::string::npos) << expected;
  }
  EXPECT_EQ(result.output.find("Started recording"), std::string::npos);
}

TEST_F(Launcher, FailsWithOneLine) {
  const std::tuple<std::string, int, std::string> cases[] = {
      {"./link run -- ./java -XX:FlightRecorderOptions:stakdepth=1", 1, "'stackdepth'"},
      {"./link run -- ./missing", 127, "cannot run ./missing"},
      {"./link run -- ./lib", 126, "cannot run ./lib"},
      {"./link run ./java", 1, "after --"},
      {"./link", 1, "--help"},
      {"rm lib/*; ./link run -- ./java", 1, "libjfrnative.so: No such file"}};
  for (const auto& [command, exit_code, cause] : cases) {
    const ShellResult result = run("echo started", command);
    EXPECT_EQ(result.exit_code, exit_code) << command;
    EXPECT_THAT(result.output, testing::AllOf(testing::MatchesRegex("jfrnative: [^\n]*\n"), HasSubstr(cause)));
  }
}

TEST_F(Launcher, DescribesItself) {
  EXPECT_EQ(run("", "./link --version").output, "jfrnative " JFRNATIVE_VERSION "\n");
  EXPECT_THAT(run("", "./link run --help").output, HasSubstr("-XX:StartFlightRecording"));
}

}  // namespace
}  // namespace jfrnative
