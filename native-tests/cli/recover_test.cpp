#include <gmock/gmock.h>

#include "shell.h"
#include "temporary_directory.h"

namespace jfrnative {
namespace {

// The folder "bäse dir" holds the repository 2025_1, which is the sample journal.
struct Recover : testing::Test {
  std::string run(const std::string& script) const {
    return run_shell(fmt::format("cd '{}'; B='bäse dir'; mkdir \"$B\"; cp -r '{}/journal-v1' \"$B/2025_1\"; J='{}'; {}",
                                 directory.path(), SAMPLES, LAUNCHER, script))
        .output;
  }

  TemporaryDirectory directory;
};

TEST_F(Recover, FindsTheRepositoryAndLeavesItAsItWas) {
  EXPECT_THAT(run(R"(cp -r "$B" before; "$J" recover "$B" out.jfr && diff -r before "$B" && stat -c %a out.jfr)"),
              testing::MatchesRegex("Recovered 5 events in 2 chunks .* from bäse dir/2025_1 to out.jfr.\n"
                                    "The journal completed the last chunk, and added 2 events.\n600\n"));
}

TEST_F(Recover, ListsTheRepositoriesIfSeveralQualify) {
  EXPECT_EQ(run(R"(cp -r "$B/2025_1" "$B/2025_2"; "$J" recover "$B/" out.jfr; echo $?; ls)"),
            "jfrnative: bäse dir/ has 2 repositories; name one of them:\n"
            "jfrnative:   bäse dir/2025_1\njfrnative:   bäse dir/2025_2\n1\nbäse dir\n");
}

TEST_F(Recover, RefusesTheRepositoryOfALiveProcess) {
  EXPECT_THAT(run(R"(flock "$B/2025_1/journal/state" "$J" recover "$B" out.jfr; echo $?; ls)"),
              testing::EndsWith("is still running; use jcmd PID JFR.dump for it\n1\nbäse dir\n"));
}

TEST_F(Recover, ReplacesOnlyWhenToldTo) {
  EXPECT_EQ(
      run(R"(echo mine >-o; "$J" recover -- "$B" -o; cat ./-o; "$J" recover --force -- "$B" -o >log; head -c3 ./-o)"),
      "jfrnative: -o exists; add --force to replace it\nmine\nFLR");
}

TEST_F(Recover, NeverWritesIntoItsInput) {
  EXPECT_THAT(run(R"(ln -s "$B/2025_1" link; "$J" recover --force "$B" link/00000.jfr)"),
              testing::HasSubstr("would change the input"));
}

TEST_F(Recover, LeavesNoPartOfAnOutput) {
  EXPECT_THAT(
      run(R"(echo mine >out; echo junk >in; "$J" recover -f in out; prlimit --fsize=1000 "$J" recover -f "$B" out;
                     ls; cat out)"),
      testing::MatchesRegex(".*in has nothing that can be recovered\n.*file size limit of 1000 bytes\n"
                            "bäse dir\nin\nout\nmine\n"));
}

TEST_F(Recover, KeepsWhatWasFlushedIfTheJournalIsOfALaterVersion) {
  EXPECT_THAT(run(R"(printf '\2' | dd of="$B/2025_1/journal/state" bs=1 seek=8 conv=notrunc status=none
                     "$J" recover "$B" out.jfr)"),
              testing::MatchesRegex(".*has version 2, and this jfrnative reads version 1.*Recovered 3 events.*"));
}

}  // namespace
}  // namespace jfrnative
