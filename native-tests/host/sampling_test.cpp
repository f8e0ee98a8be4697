#include <gmock/gmock.h>
#include <unistd.h>

#include "host/heap/sampling_interval.h"
#include "host/sampling/cpu_timer.h"
#include "host/sampling/signal_stacks.h"

namespace jfrnative::host {
namespace {

void programs_handler(int /*signal*/) {}

// Stands for the VM. Its one frame's index is the depth that was asked for.
void walk_one_frame(void* address, jint depth, void* /*context*/) {
  struct Trace {
    JNIEnv* env;
    jint count;
    SignalStacks::CallFrame* frames;
  }& trace = *static_cast<Trace*>(address);
  trace.frames[0] = {depth, reinterpret_cast<jmethodID>(trace.env)};
  trace.count = 1;
}

class Signals : public testing::Test {
 protected:
  ~Signals() override {
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++) std::signal(signal, SIG_DFL);
  }

  // The frames in each answer.
  std::vector<size_t> answers() {
    std::vector<size_t> sizes;
    stacks.drain([&](const SignalStacks::Answer& answer) {
      EXPECT_EQ(answer.os_id, gettid());
      sizes.push_back(answer.frames.size());
      for (const SignalStacks::CallFrame& frame : answer.frames) {
        EXPECT_EQ(frame.bytecode_index, recorder.stacks().depth() + 1);
        EXPECT_EQ(reinterpret_cast<JNIEnv*>(frame.method), &env);
      }
    });
    return sizes;
  }

  JNIEnv env{};
  std::atomic<bool> runs_java = true;
  Recorder recorder;
  SignalStacks stacks{walk_one_frame, recorder, [this](JNIEnv*) { return runs_java.load(); }};
};

TEST_F(Signals, WalkOnlyAThreadThatStillRunsJava) {
  ASSERT_NE(stacks.claim_signal(), 0);
  ASSERT_TRUE(stacks.ask(gettid(), &env));
  runs_java = false;
  ASSERT_TRUE(stacks.ask(gettid(), &env));
  EXPECT_THAT(answers(), testing::ElementsAre(1, 0));
}

TEST_F(Signals, DoNotTouchAThreadThatHasLeftTheVm) {
  stacks.claim_signal();
  std::thread([&] {
    SignalStacks::set_own_env(nullptr);
    EXPECT_TRUE(stacks.ask(gettid(), &env));
  }).join();
  EXPECT_THAT(answers(), testing::IsEmpty());
}

TEST_F(Signals, GiveWayToTheProgram) {
  const int first = stacks.claim_signal();
  std::signal(first, programs_handler);
  std::signal(first - 1, SIG_IGN);
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, first - 2);
  pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
  EXPECT_EQ(stacks.claim_signal(), first - 3);
  pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
  EXPECT_EQ(std::signal(first, programs_handler), &programs_handler);

  for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++) std::signal(signal, programs_handler);
  EXPECT_EQ(stacks.claim_signal(), 0);
  EXPECT_FALSE(stacks.ask(gettid(), &env));
}

TEST_F(Signals, OfOthersDoWhatTheyWouldWithoutUs) {
  const int signal = stacks.claim_signal();
  EXPECT_EXIT(std::raise(signal), testing::KilledBySignal(signal), "");
}

TEST_F(Signals, OfCpuTimeAreCountedWhenThereIsNoRoom) {
  const int signal = stacks.claim_signal();
  for (int i = 0; i < 1000; i++) stacks.ask(gettid(), &env);
  {
    const CpuTimer timer(gettid(), 1'000'000, signal, SignalStacks::request(&env, SampleKind::kCpuTime));
    while (stacks.take_lost() == 0) {
    }
  }
  EXPECT_EQ(answers().size(), 256);
}

TEST(SamplingInterval, FollowsTheRateOfAllocation) {
  constexpr double kWanted = 150;
  SamplingInterval interval;
  int64_t ticks = 0;
  const auto settled_at = [&](int64_t bytes_per_second) {
    for (int i = 0; i < 1000; i++) {
      ticks += interval.bytes() * kTicksPerSecond / bytes_per_second;
      interval.count(ticks, interval.bytes(), kWanted);
    }
    return interval.bytes();
  };
  EXPECT_NEAR(settled_at(150'000'000), 1'000'000, 1000);
  EXPECT_EQ(settled_at(10'000'000'000), SamplingInterval::kLargest);
  EXPECT_NEAR(settled_at(15'000'000), 100'000, 100);
  EXPECT_EQ(settled_at(1000), SamplingInterval::kSmallest);
}

}  // namespace
}  // namespace jfrnative::host
