#include "recorder/recovery.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <random>

#include "fake_vm.h"

namespace jfrnative::test {
namespace {

// Records, rotates, flushes and sweeps until it is killed. `committed` counts the events whose commit has returned.
[[noreturn]] void record_for_ever(const std::string& repository, std::atomic<int>& committed) {
  FakeVm vm({.constants = 20'000, .stacks = 20'000}, repository);
  vm.start();
  const std::jthread writer([&] {
    for (;; committed++) vm.emit(committed);
  });
  for (int i = 0;; i++) {
    vm.recorder.sweep_if_due();
    i % 3 == 0 ? vm.rotate() : vm.recorder.flush();
  }
}

int record_and_kill(const std::string& repository, int events) {
  const TemporaryDirectory scratch;
  const File counter_file(scratch / "counter", O_RDWR | O_CREAT);
  counter_file.resize(sizeof(int));
  const Mapping counter = Mapping::shared(counter_file, 0, sizeof(int));
  auto& committed = *reinterpret_cast<std::atomic<int>*>(counter.data());
  const pid_t child = fork();
  if (child == 0) {
    setenv("TMPDIR", scratch.path().c_str(), 1);
    record_for_ever(repository, committed);
  }
  while (committed < events && waitpid(child, nullptr, WNOHANG) == 0) usleep(100);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return committed;
}

TEST(Recovery, HasEveryCommittedEventOnceAfterAKill) {
  std::mt19937 random(3);
  for (int round = 0; round < 12; round++) {
    const TemporaryDirectory repository;
    const TemporaryDirectory scratch;
    const int committed = record_and_kill(repository.path(), static_cast<int>(1 + random() % 1500));
    const RecoveryReport report = recover(repository.path(), File(scratch / "out.jfr", O_WRONLY | O_CREAT));
    EXPECT_THAT(report.problems, testing::IsEmpty());
    std::vector<int> counts(committed + 1);
    for (const Event& event : read_recording(scratch / "out.jfr")) {
      ASSERT_TRUE(FakeVm::is_whole(event)) << testing::PrintToString(event);
      counts.at(std::stoi(event.at("index")))++;
    }
    EXPECT_LE(counts.back(), 1);  // its commit had not returned
    counts.pop_back();
    ASSERT_THAT(counts, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(1)));
  }
}

TEST(Recovery, KeepsTheFinishedChunksOfATruncatedRecording) {
  FakeVm vm;
  vm.start();
  vm.emit(1);
  vm.rotate();
  vm.emit(2);
  vm.stop();
  const std::string whole = read_file(vm.chunks[0]) + read_file(vm.chunks[1]);
  File(vm.scratch / "cut", O_WRONLY | O_CREAT).write(bytes_of(whole).first(whole.size() - 5));
  const RecoveryReport report = recover(vm.scratch / "cut", File(vm.scratch / "out", O_WRONLY | O_CREAT));
  EXPECT_THAT(report.problems, testing::ElementsAre(testing::HasSubstr("not a complete chunk")));
  EXPECT_EQ(read_file(vm.scratch / "out"), read_file(vm.chunks[0]));
}

}  // namespace
}  // namespace jfrnative::test
