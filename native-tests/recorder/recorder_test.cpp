#include <sys/resource.h>

#include <filesystem>
#include <random>

#include "fake_vm.h"

namespace jfrnative::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

constexpr Sweeper::Limits kTinyLimits{.constants = 1, .stacks = 1};

TEST(Recorder, WritesFieldsByNameAndMissingValuesForTheRest) {
  FakeVm vm;
  vm.start();
  vm.recorder.emit(vm.sample, {{"space.used", 0.5}, {"notInThisJdk", 1}, {"index", -7}}, {100, 20});
  vm.recorder.emit(vm.sample, {{"text", std::string(300'000, 'x')}, {"count", -1}});
  const std::vector<Event> events = vm.stop();
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_EQ(events[0], (Event{{"", "test.Sample"},
                              {"startTime", "100"},
                              {"duration", "20"},
                              {"eventThread", "worker/null"},
                              {"stackTrace", events[1].at("stackTrace")},
                              {"index", "-7"},
                              {"text", "null"},
                              {"space.start", "-9223372036854775808"},
                              {"space.used", "0.5"},
                              {"count", "-2147483648"},
                              {"type", "null"}}));
  EXPECT_EQ(events[1].at("text"), std::string(300'000, 'x'));
  EXPECT_EQ(events[1].at("count"), "-1");
}

TEST(Recorder, ObeysSettings) {
  FakeVm vm;
  std::vector<bool> seen;
  vm.recorder.event_types().watch("test.Sample",
                                  [&](const EventSettings& settings) { seen.push_back(settings.enabled); });
  vm.recorder.emit(vm.sample, {{"index", 0}});
  vm.recorder.event_types().change(FakeMetadata::kSampleId, [](EventSettings& settings) {
    settings.threshold_ticks = 10;
    settings.stack_trace = false;
  });
  vm.start();
  for (const int64_t duration : {9, 10})
    vm.recorder.emit(vm.sample, {{"index", duration}}, {.duration_ticks = duration});
  const std::vector<Event> events = vm.stop();
  ASSERT_THAT(events, SizeIs(1));
  EXPECT_EQ(events[0].at("index"), "10");
  EXPECT_EQ(events[0].at("stackTrace"), "null");
  EXPECT_EQ(seen, (std::vector{true, false}));
}

TEST(Recorder, FillsInUnnamedThreadsFromTheirPatternAfterASweep) {
  FakeVm vm(kTinyLimits);
  vm.start();
  const ThreadConstants threads(vm.recorder.schema());
  Constants& constants = vm.recorder.constants();
  const Key group = constants.intern(vm.core().thread_group, {{"name", "Virtual"}});
  threads.define_unnamed(constants, group);
  threads.define(constants, 71, {.java_name = "first", .group = group}, Constants::Hold::kYes);
  threads.define(constants, 71, {.java_name = "renamed", .group = group}, Constants::Hold::kNo);
  vm.sweep();
  vm.sweep();
  for (const Key thread : {70, 71, 0}) vm.recorder.emit(vm.sample, {}, {.thread = thread});
  const std::vector<Event> events = vm.stop();
  EXPECT_EQ(events.at(0).at("eventThread"), "/null/Virtual");
  EXPECT_EQ(events.at(1).at("eventThread"), "renamed/null/Virtual");
  EXPECT_EQ(events.at(2).at("eventThread"), "null");
}

TEST(Recorder, DecodesAStackOnceAndCutsItAtTheDepth) {
  FakeVm vm;
  vm.depth = 4;
  FakeVm::line = 1;
  vm.start();
  for (const int depth : {3, 3, 2}) {
    vm.recorder.stacks().set_depth(depth);
    vm.recorder.emit(vm.sample, {}, {.skipped_frames = 1});
  }
  const std::vector<Event> events = vm.stop();
  EXPECT_EQ(vm.decodes, 2);
  EXPECT_EQ(events.at(1).at("stackTrace"), "0/[run/2/0/Interpreted][run/3/0/Interpreted][run/4/0/Interpreted]");
  EXPECT_EQ(events.at(2).at("stackTrace"), "1/[run/2/0/Interpreted][run/3/0/Interpreted]");
}

TEST(Recorder, KeepsEveryEventWholeAcrossRotationsAndSweeps) {
  constexpr int kThreads = 4;
  constexpr int kEach = 1500;
  FakeVm vm(kTinyLimits);
  vm.start();
  std::atomic<int> emitted = 0;
  std::atomic<int> allowed = 0;
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int t = 0; t < kThreads; t++) {
    threads.emplace_back([&, t] {
      for (int i = 0; i < kEach; i++, emitted++) {
        while (emitted >= allowed) std::this_thread::yield();
        vm.emit(t * kEach + i);
      }
    });
  }
  while (emitted < kThreads * kEach) {
    allowed += 25;
    vm.recorder.sweep_if_due();
    vm.rotate();
  }
  threads.clear();
  std::vector<int> counts(kThreads * kEach);
  for (const Event& event : vm.stop()) {
    ASSERT_TRUE(FakeVm::is_whole(event)) << testing::PrintToString(event);
    counts.at(std::stoi(event.at("index")))++;
  }
  EXPECT_THAT(counts, testing::Each(1));
  EXPECT_GT(vm.chunks.size(), 200);
  EXPECT_GT(vm.recorder.sweeper().finished(), 0);
}

TEST(Recorder, ResolvesAnEventThatStalledJustBeforeItsCommit) {
  FakeVm vm(kTinyLimits);
  vm.start();
  const Key kept = vm.recorder.constants().add(vm.core().java_class, {{"name", "Kept"}});
  const Key garbage = vm.recorder.constants().add(vm.core().java_class, {{"name", "Garbage"}});
  Bytes event{0, FakeMetadata::kSampleId};
  append_bytes(event, vm.recorder.constants().encode(*vm.sample.layout(), {{"type", kept}}));
  event[0] = static_cast<uint8_t>(event.size());
  Block* block = vm.recorder.storage().acquire(event.size(), MayWait::kYes);
  const uint8_t* end = std::ranges::copy(event, block->committed()).out;
  for (int i = 0; i < 3; i++) {
    vm.sweep();
    vm.rotate();
  }
  EXPECT_FALSE(vm.recorder.constants().use(vm.core().java_class, garbage));
  block->commit(end);
  EXPECT_EQ(vm.stop().at(0).at("type"), "null/Kept");
}

TEST(Recorder, WaitsForAStringWhoseKeyWasUsedFirst) {
  FakeVm vm;
  vm.start();
  vm.recorder.emit(vm.sample, {{"text", Value::encoded(Bytes{2, 9})}});
  const std::jthread late([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    vm.recorder.constants().define(vm.core().string, 9, Bytes{3, 1, 'x'});
  });
  EXPECT_EQ(vm.stop().at(0).at("text"), "x");
}

TEST(Recorder, AddsTypesThatJavaHasNotStoredOrHasDropped) {
  FakeVm vm;
  vm.recorder.store_metadata(FakeMetadata().add(600, "test.Dropped", {"startTime long"}).whole());
  vm.start();
  vm.recorder.store_metadata(FakeMetadata().whole());
  vm.recorder.store_type(601, FakeMetadata().add(601, "test.New", {"startTime long"}).last_type());
  for (const uint64_t id : {600, 601})
    vm.recorder.commit(Encoder(*vm.recorder.schema().find(id), {}), {}, MayWait::kYes);
  const std::vector<Event> events = vm.stop();
  EXPECT_EQ(events.at(0).at("") + " " + events.at(1).at(""), "test.Dropped test.New");
}

TEST(Recorder, KeepsTheNewestInMemoryAndTouchesNoFile) {
  constexpr int kEvents = 12'000;
  FakeVm vm;
  vm.recorder.output().set_memory_size(64 << 10);
  vm.recorder.begin_recording();
  for (int i = 0; i < kEvents; i++) vm.emit(i);
  vm.recorder.output().write_full_blocks();
  EXPECT_TRUE(std::filesystem::is_empty(vm.repository));
  vm.rotate();
  const std::vector<Event> events = vm.stop();
  ASSERT_THAT(events, SizeIs(testing::AllOf(testing::Gt(1000), testing::Lt(kEvents / 2))));
  for (size_t index = kEvents - events.size(); const Event& event : events) {
    ASSERT_TRUE(FakeVm::is_whole(event) && event.at("index") == std::to_string(index++));
  }
}

TEST(Recorder, CountsWhatAFailingDiskLosesAndGoesOn) {
  FakeVm vm;
  vm.start();
  vm.emit(1);
  vm.recorder.flush();
  vm.recorder.emit(vm.sample, {{"text", std::string(5000, 'x')}});
  rlimit normal{};
  getrlimit(RLIMIT_FSIZE, &normal);
  const rlimit tight{std::filesystem::file_size(vm.chunks[0]) + 1000, normal.rlim_max};
  testing::internal::CaptureStderr();
  setrlimit(RLIMIT_FSIZE, &tight);
  vm.recorder.flush();
  setrlimit(RLIMIT_FSIZE, &normal);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("file size limit"));
  vm.emit(2);
  std::map<std::string, Event> events;
  for (Event& event : vm.stop()) events[event["index"]] = event;
  ASSERT_THAT(events, SizeIs(3));
  EXPECT_TRUE(FakeVm::is_whole(events["1"]) && FakeVm::is_whole(events["2"]));
  EXPECT_NEAR(std::stod(events[""].at("total")), 5040, 40);
}

TEST(Schema, RefusesDamagedMetadataWithAnError) {
  const Bytes sound = FakeMetadata().whole();
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 1000; round++) {
    Bytes damaged(sound.begin(), sound.end() - static_cast<ptrdiff_t>(round % 10 == 0 ? random() % sound.size() : 0));
    damaged[random() % damaged.size()] = static_cast<uint8_t>(random());
    try {
      Schema().store(damaged);
    } catch (const Error&) {
      refused++;
    }
  }
  EXPECT_GT(refused, 300);
}

TEST(Clock, StaysWithTheSystemsWhileItIsSteered) {
  Clock clock;
  const auto origin = std::chrono::steady_clock::now();
  int64_t last = 0;
  for (int i = 0; i < 3; i++) {
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
    clock.steer();
    const auto elapsed = std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
    const int64_t now = clock.now();
    EXPECT_GT(now, std::max(last, elapsed - 100'000));
    last = now;
  }
}

}  // namespace
}  // namespace jfrnative::test
