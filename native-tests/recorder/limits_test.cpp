#include <sys/resource.h>

#include "fake_vm.h"

namespace jfrnative::test {
namespace {

TEST(Limits, RefuseAnEventThatTheFormatCannotHold) {
  FakeVm vm;
  testing::internal::CaptureStderr();
  EXPECT_EQ(vm.recorder.storage().acquire(size_t{1} << 28, MayWait::kYes), nullptr);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("over 256 MB"));
}

TEST(Limits, KeepPooledStringsWithinTheMemorySize) {
  constexpr int kEvents = 100;
  constexpr size_t kLength = 10'000;
  FakeVm vm({.constants = 1});
  vm.recorder.output().set_memory_size(kLength * 21 / 2);
  vm.recorder.begin_recording();
  for (int key = 1; key <= kEvents; key++) {
    Bytes text;
    append_string(text, std::u16string(kLength, u'x'));
    vm.recorder.constants().define(vm.core().string, key, text);
    vm.recorder.emit(vm.sample, {{"index", key}, {"text", Value::encoded(Bytes{2, static_cast<uint8_t>(key)})}}, {key});
  }
  vm.sweep();
  EXPECT_FALSE(vm.recorder.constants().use(vm.core().string, kEvents - 10));
  vm.rotate();
  const std::vector<Event> events = vm.stop();
  ASSERT_THAT(events, testing::SizeIs(10));
  for (int index = kEvents - 9; const Event& event : events) {
    EXPECT_EQ(event.at("index"), std::to_string(index++));
    EXPECT_THAT(event.at("text"), testing::SizeIs(kLength));
  }
}

TEST(Limits, FreeTheTypeOfAnUnloadedClassAfterItsLastChunk) {
  FakeVm vm({.constants = 1});
  vm.recorder.store_metadata(
      FakeMetadata().add(600, "test.Unloaded", {"startTime long"}).add(601, "test.Loaded", {"startTime long"}).whole());
  vm.start();
  vm.recorder.commit(Encoder(*vm.recorder.schema().find(600), {}), {}, MayWait::kYes);
  vm.recorder.release_type(600);
  vm.recorder.store_metadata(FakeMetadata().whole());
  vm.sweep();  // while the event is in a block
  vm.recorder.flush();
  vm.sweep();  // and in the open chunk
  vm.rotate();
  vm.sweep();
  EXPECT_EQ(vm.recorder.schema().find(600), nullptr);
  EXPECT_NE(vm.recorder.schema().find(601), nullptr);
  EXPECT_EQ(vm.stop().at(0).at(""), "test.Unloaded");
}

TEST(Limits, EndChunksWithinTheFileSizeLimit) {
  FakeVm vm;
  rlimit normal{};
  getrlimit(RLIMIT_FSIZE, &normal);
  const rlimit tight{3 << 20, normal.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  vm.start();
  for (int i = 0; i < 50; i++) {
    vm.recorder.emit(vm.sample, {{"text", std::string(200'000, 'x')}});
    vm.recorder.output().flush();
    if (vm.recorder.should_rotate()) vm.rotate();
  }
  const std::vector<Event> events = vm.stop();
  setrlimit(RLIMIT_FSIZE, &normal);
  EXPECT_THAT(events, testing::SizeIs(50));
  EXPECT_EQ(vm.recorder.storage().lost_bytes(), 0);
}

}  // namespace
}  // namespace jfrnative::test
