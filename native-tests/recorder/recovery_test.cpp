#include "recorder/recovery.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <random>

#include "fake_vm.h"
#include "recorder/emergency_dump.h"

namespace jfrnative::test {
namespace {

using testing::ElementsAre;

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

// Opening a pipe that nobody reads never returns, and is done under the output's lock.
[[noreturn]] void crash_while_a_lock_is_held(const TemporaryDirectory& repository, const TemporaryDirectory& scratch) {
  setenv("TMPDIR", scratch.path().c_str(), 1);
  FakeVm vm({}, repository.path());
  EmergencyDump dump(vm.recorder);
  dump.set_directory(scratch.path());
  dump.set_repository(vm.repository);
  dump.prepare();
  vm.start();
  vm.emit(1);
  const int64_t start = vm.recorder.output().chunk_start_nanos();
  mkfifo((scratch / "pipe").c_str(), 0600);
  std::thread([&] { vm.recorder.set_output(scratch / "pipe"); }).detach();
  while (vm.recorder.output().chunk_start_nanos() == start) usleep(1000);
  dump.write(EmergencyDump::Cause::kCrash);
  _exit(0);
}

std::vector<std::string> indexes_in(const std::string& recording) {
  std::vector<std::string> indexes;
  for (const Event& event : read_recording(recording)) {
    indexes.push_back(FakeVm::is_whole(event) ? event.at("index") : testing::PrintToString(event));
  }
  return indexes;
}

TEST(EmergencyDump, TakesTheJournalIfALockIsNeverReleased) {
  const TemporaryDirectory repository;
  const TemporaryDirectory scratch;
  const pid_t child = fork();
  if (child == 0) crash_while_a_lock_is_held(repository, scratch);
  waitpid(child, nullptr, 0);
  EXPECT_THAT(indexes_in(scratch / fmt::format("hs_err_pid{}.jfr", child)), ElementsAre("1"));
}

// Two chunks: the first has event 1, and the second has 2 before a flush and 3 after it.
struct DamagedRecording : testing::Test {
  DamagedRecording() {
    vm.start();
    vm.emit(1);
    vm.rotate();
    vm.emit(2);
    vm.recorder.flush();
    vm.emit(3);
    vm.stop();
    first = read_file(vm.chunks[0]);
    second = read_file(vm.chunks[1]);
  }

  std::vector<std::string> salvaged(const std::string& bytes, size_t problems) const {
    File(vm.scratch / "in", O_WRONLY | O_CREAT | O_TRUNC).write(bytes_of(bytes));
    const RecoveryReport report = recover(vm.scratch / "in", File(vm.scratch / "out", O_WRONLY | O_CREAT));
    EXPECT_THAT(report.problems, testing::SizeIs(problems));
    std::vector<std::string> indexes = indexes_in(vm.scratch / "out");
    EXPECT_EQ(report.events, indexes.size());
    return indexes;
  }

  FakeVm vm;
  std::string first;
  std::string second;
};

TEST_F(DamagedRecording, IsCutAtTheLastWholeFlush) {
  EXPECT_THAT(salvaged(first + second, 0), ElementsAre("1", "2", "3"));
  EXPECT_THAT(salvaged(first + second.substr(0, second.size() - 5), 1), ElementsAre("1", "2"));
  EXPECT_THAT(salvaged(first + second.substr(0, 200), 1), ElementsAre("1"));
}

TEST_F(DamagedRecording, KeepsTheChunksAfterTheDamage) {
  EXPECT_THAT(salvaged(first.substr(9) + second, 1), ElementsAre("2", "3"));
  EXPECT_THAT(salvaged(first.replace(300, 200, 200, '\0') + second, 1), ElementsAre("2", "3"));
}

TEST(Recovery, PassesOverAnEventWhoseTypeTheJournalLacks) {
  FakeVm vm;
  vm.start();
  vm.emit(1);
  Type unknown = *vm.sample.layout();
  unknown.id += 1000;
  ASSERT_TRUE(vm.recorder.commit(Encoder(unknown, {}), {}, MayWait::kYes));
  vm.emit(2);
  const RecoveryReport report = recover(vm.repository, File(vm.scratch / "out", O_WRONLY | O_CREAT));
  EXPECT_THAT(report.problems, ElementsAre("events of unknown types are left out: 1"));
  EXPECT_THAT(indexes_in(vm.scratch / "out"), ElementsAre("1", "2"));
}

TEST(Recovery, OpensTheJournalOfVersion1) {
  const TemporaryDirectory scratch;
  const RecoveryReport report = recover(SAMPLES "/journal-v1", File(scratch / "out", O_WRONLY | O_CREAT));
  EXPECT_THAT(report.problems, testing::IsEmpty());
  EXPECT_EQ(report.events_from_buffers, 2);
  EXPECT_THAT(indexes_in(scratch / "out"), ElementsAre("0", "1", "2", "3", "4"));
}

TEST(Recovery, KeepsTheFinishedChunkWhateverHappensToTheRest) {
  std::mt19937 random(5);
  const std::array names{"00001.jfr", "journal/state", "journal/log", "journal/buffers-1-16384"};
  for (int round = 0; round < 200; round++) {
    const TemporaryDirectory scratch;
    std::filesystem::copy(SAMPLES "/journal-v1", scratch / "in", std::filesystem::copy_options::recursive);
    const File victim(scratch / "in/" + names[round % names.size()], O_WRONLY);
    const uint64_t offset = random() % std::min<uint64_t>(victim.size(), round % 3 == 0 ? 150 : 5000);
    if (round % 5 == 0) {
      victim.resize(offset);
    } else {
      victim.write_at(offset, Bytes(1 + random() % 8, static_cast<uint8_t>(random())));
    }
    recover(scratch / "in", File(scratch / "out", O_WRONLY | O_CREAT));
    ASSERT_THAT(read_file(scratch / "out"), testing::StartsWith(read_file(scratch / "in/00000.jfr"))) << round;
    EXPECT_THAT(recover(scratch / "out", File(scratch / "again", O_WRONLY | O_CREAT)).problems, testing::IsEmpty())
        << round;
  }
}

}  // namespace
}  // namespace jfrnative::test
