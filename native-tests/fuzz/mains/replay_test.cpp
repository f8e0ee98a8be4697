#include <gtest/gtest.h>

#include <filesystem>

#include "support/file.h"
#include "targets.h"

namespace jfrnative::fuzz {
namespace {

// If a format moves on and its corpus no longer gets past the parser, that corpus tests nothing.
TEST(Corpora, GiveNoFindingAndReachBothOutcomes) {
  for (const Target& target : kTargets) {
    int accepted = 0;
    int refused = 0;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(CORPORA) / target.name)) {
      SCOPED_TRACE(entry.path());
      const std::string contents = read_file(entry.path());
      // A copy of the exact size, so that a sanitizer sees a read past the end.
      EXPECT_NO_THROW((target.run(Bytes(contents.begin(), contents.end())) ? accepted : refused)++);
    }
    EXPECT_GT(accepted, 0) << target.name;
    EXPECT_GT(refused, 0) << target.name;
  }
}

}  // namespace
}  // namespace jfrnative::fuzz
