#include "options/logger.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include "shell.h"
#include "support/file.h"
#include "temporary_directory.h"

namespace jfrnative::options {
namespace {

struct Logging : testing::Test {
  void log_to_file(const std::string& selections, const std::string& rest) {
    logger.configure(parse_log_word(fmt::format("-Xlog:{}:file=\"{}\":{}", selections, path, rest)));
  }

  TemporaryDirectory directory;
  std::string path = directory / "a:b.log";
  Logger logger;
};

TEST_F(Logging, TheLastMatchingSelectionDecides) {
  EXPECT_EQ(logger.level("jfr"), LogLevel::kWarning);
  EXPECT_EQ(logger.level("jfr+startup"), LogLevel::kInfo);
  logger.configure(parse_log_word("-Xlog:jfr*=debug,system+JFR=off"));
  EXPECT_EQ(logger.level("jfr+system"), LogLevel::kOff);
  EXPECT_EQ(logger.level("jfr+system+parser"), LogLevel::kDebug);
  logger.configure(parse_log_word("-Xlog:disable"));
  EXPECT_EQ(logger.level("jfr"), LogLevel::kOff);
}

TEST_F(Logging, DecoratesEachLineAndPadsColumns) {
  log_to_file("jfr*=debug", "tags,l,uptime");
  logger.log("jfr+system", LogLevel::kDebug, "one {}\ntwo");
  logger.log("jfr", LogLevel::kTrace, "hidden");
  logger.log("jfr", LogLevel::kInfo, "three");
  const std::string uptime = R"(\[[0-9]+\.[0-9]{3}s\])";
  EXPECT_THAT(read_file(path),
              testing::MatchesRegex(uptime + R"(\[debug\]\[jfr,system\] one \{\}.)" + uptime +
                                    R"(\[debug\]\[jfr,system\] two.)" + uptime + R"(\[info \]\[jfr       \] three.)"));
}

TEST_F(Logging, KeepsTheOldFileAndRotates) {
  save_file(path, "old\n");
  log_to_file("jfr", "none:filecount=2,filesize=5");
  logger.log("jfr", LogLevel::kInfo, "first");
  logger.log("jfr", LogLevel::kInfo, "second");
  EXPECT_EQ(read_file(path + ".0") + read_file(path + ".1"), "old\nfirst\n");
  EXPECT_EQ(read_file(path), "second\n");
}

TEST_F(Logging, SharesAFileWithTheVm) {
  const File vm(path, O_WRONLY | O_CREAT | O_APPEND);
  log_to_file("jfr", "none");
  vm.write(bytes_of("gc\n"));
  logger.log("jfr", LogLevel::kInfo, "ours");
  std::filesystem::rename(path, path + ".0");
  logger.log("jfr", LogLevel::kInfo, "later");
  EXPECT_EQ(read_file(path + ".0"), "gc\nours\n");
  EXPECT_EQ(read_file(path), "later\n");
}

}  // namespace
}  // namespace jfrnative::options
