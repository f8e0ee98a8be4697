#include <array>
#include <csignal>
#include <latch>
#include <thread>

#include "test_vm.h"

namespace jfrnative {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::array<const char*, 3> kColours{"red", "green", nullptr};

struct Events : testing::Test {
  JNIEnv* env = recording_env();
};

// First, while jdk.jfr has not loaded.
TEST_F(Events, WhatIsDeclaredAndStartedBeforeJfrLoadsIsRecorded) {
  const std::array<jfrnative_field, 6> fields{
      {{"flag", JFRNATIVE_BOOLEAN},
       {"count", JFRNATIVE_INT},
       {"size", JFRNATIVE_LONG, JFRNATIVE_BYTES, "Size"},
       {"share", JFRNATIVE_DOUBLE, JFRNATIVE_FRACTION},
       {"text", JFRNATIVE_STRING},
       {"colour", JFRNATIVE_CHOICE, JFRNATIVE_NO_UNIT, nullptr, kColours.data()}}};
  const jfrnative_event_info info{sizeof info,          "early.All", fields.data(), fields.size(),
                                  JFRNATIVE_HAS_THREAD, "All",       "Each type",   "VM/Tests"};
  const jfrnative_event* event = nullptr;
  EXPECT_OK(jfrnative_declare_event(&info, &event));
  const jfrnative_event* misspelt = builtin("jdk.GarbageColection", {});
  EXPECT_FALSE(jfrnative_is_enabled(event));

  std::latch announced(1);
  std::latch recording(1);
  std::thread collector([&] {
    pthread_setname_np(pthread_self(), "Collector");
    EXPECT_OK(jfrnative_on_thread_start(nullptr, nullptr));
    announced.count_down();
    recording.wait();
    EXPECT_OK(commit(event, {jfrnative_integer(1), jfrnative_integer(INT32_MIN), jfrnative_integer(INT64_MAX),
                             jfrnative_real(0.25), jfrnative_text("grüße"), jfrnative_integer(1)}));
    EXPECT_OK(jfrnative_on_thread_end(nullptr, nullptr));
  });
  EXPECT_OK(jfrnative_on_thread_start(env, current_java_thread()));
  announced.wait();
  testing::internal::CaptureStderr();
  probe("start", "");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("has no event type jdk.GarbageColection"));
  EXPECT_TRUE(jfrnative_is_enabled(event));
  EXPECT_FALSE(jfrnative_is_enabled(misspelt));
  recording.count_down();
  collector.join();
  const jfrnative_value none = jfrnative_missing();
  EXPECT_OK(commit(event, {none, none, none, none, jfrnative_text(nullptr), none}));

  EXPECT_THAT(probe("stop", "early."),
              AllOf(HasSubstr("early.All eventThread=Collector flag=true count=-2147483648 size=9223372036854775807 "
                              "share=0.25 text=grüße colour=green\n"),
                    HasSubstr("early.All eventThread=main flag=false count=-2147483648 size=-9223372036854775808 "
                              "share=NaN text=null colour=null\n")));
  EXPECT_FALSE(jfrnative_is_enabled(event));
  EXPECT_THAT(
      probe("type", "early.All"),
      AllOf(HasSubstr("All Each type [VM, Tests] long:startTime"), HasSubstr("long:size:Size:jdk.jfr.DataAmount"),
            HasSubstr("double:share:null:jdk.jfr.Percentage"), testing::EndsWith("colour:null:null enabled=true")));
}

TEST_F(Events, TypesDeclaredDuringARecordingObeyItsSettings) {
  probe("start", "set.Off#enabled=false;set.On#enabled=true;set.Slow#threshold=5 ms;set.Bare#stackTrace=false");
  const auto* off = declare("set.Off", {});
  const auto* unasked = declare("set.Unasked", {}, JFRNATIVE_OFF_BY_DEFAULT);
  const auto* on = declare("set.On", {}, JFRNATIVE_OFF_BY_DEFAULT | JFRNATIVE_HAS_STACK);
  const auto* slow = declare("set.Slow", {}, JFRNATIVE_HAS_DURATION);
  const auto* bare = declare("set.Bare", {}, JFRNATIVE_HAS_STACK);
  probe("withStack", "", [&] {
    for (const auto* event : {off, unasked, on, bare}) EXPECT_OK(commit_blocking(event, {}));
  });
  const int64_t start = jfrnative_now();
  for (const int64_t nanos : {4'999'999, 5'000'000}) EXPECT_OK(jfrnative_commit(slow, start, start + nanos, {}, 0));

  EXPECT_THAT(probe("stop", "set."),
              testing::MatchesRegex("set.On stackTrace=Probe.callBack:-1:Native,Probe.withStack:[0-9]+:[A-Za-z]+\n"
                                    "set.Bare stackTrace=null\n"
                                    "set.Slow duration=5000000\n"));
}

TEST_F(Events, BuiltInEventsTakeChoicesAndObjects) {
  const auto* collection =
      builtin("jdk.GarbageCollection",
              {{"name", JFRNATIVE_CHOICE, JFRNATIVE_NO_UNIT, nullptr, kColours.data()}, {"gcId", JFRNATIVE_INT}});
  const auto* summary = builtin("jdk.GCHeapSummary", {{"heapSpace.committedSize", JFRNATIVE_LONG}});
  const auto* load =
      builtin("jdk.ClassLoad", {{"loadedClass", JFRNATIVE_CLASS}, {"definingClassLoader", JFRNATIVE_CLASS_LOADER}});
  const auto* own = declare("jdkish.Objects", {{"type", JFRNATIVE_CLASS}, {"other", JFRNATIVE_THREAD}});
  probe("start", "jdk.GarbageCollection#enabled=true;jdk.GCHeapSummary#enabled=true;jdk.ClassLoad#enabled=true");
  const jfrnative_value type = jfrnative_object(env->FindClass("java/lang/Void"));
  EXPECT_OK(commit(collection, {jfrnative_integer(0), jfrnative_integer(4711)}));
  EXPECT_OK(commit(summary, {jfrnative_integer(3 << 20)}));
  EXPECT_OK(commit_blocking(load, {type, jfrnative_object(nullptr)}));
  EXPECT_OK(commit_blocking(own, {type, jfrnative_object(current_java_thread())}));

  EXPECT_THAT(probe("stop", "jdk"),
              AllOf(HasSubstr("gcId=4711 name=red cause=null"), HasSubstr("committedSize = 3.0 MB"),
                    HasSubstr("loadedClass=java.lang.Void definingClassLoader=bootstrap initiatingClassLoader=null"),
                    HasSubstr("jdkish.Objects type=java.lang.Void other=main\n")));
}

TEST_F(Events, TheyStream) {
  const auto commit_new_type = [] {
    EXPECT_OK(commit(declare("live.Tick", {{"number", JFRNATIVE_INT}}), {jfrnative_integer(7)}));
  };
  EXPECT_EQ(probe("stream", "live.Tick", commit_new_type), "live.Tick number=7");
}

TEST_F(Events, ASignalHandlerMayInterruptACommit) {
  static const auto* const event = declare("signal.Step", {{"inHandler", JFRNATIVE_BOOLEAN}});
  static std::atomic<int> kept;
  static std::atomic<int> handled;
  probe("start", "");
  const auto previous = std::signal(SIGUSR1, [](int) {
    kept += commit(event, {jfrnative_integer(1)}) == JFRNATIVE_OK;
    handled++;
  });
  std::atomic<bool> done = false;
  std::thread interrupted([&] {
    for (int i = 0; i < 2000 || handled == 0; i++) {
      if (i < 2000) kept += commit(event, {jfrnative_integer(0)}) == JFRNATIVE_OK;
    }
    done = true;
  });
  for (int sent = 0; sent < 2000 && !done; sent++) pthread_kill(interrupted.native_handle(), SIGUSR1);
  interrupted.join();
  std::signal(SIGUSR1, previous);

  const std::string events = probe("stop", "signal.");
  EXPECT_THAT(events, HasSubstr("inHandler=true"));
  EXPECT_EQ(std::ranges::count(events, '\n'), kept);
  EXPECT_EQ(kept, 2000 + handled);
}

TEST_F(Events, APendingExceptionStaysPending) {
  const auto* event = declare("thrown.Throw", {{"type", JFRNATIVE_CLASS}}, JFRNATIVE_HAS_STACK);
  probe("start", "");
  jclass type = env->FindClass("java/lang/ArithmeticException");
  probe("withStack", "", [&] {
    env->ThrowNew(type, "pending");
    EXPECT_OK(commit_blocking(event, {jfrnative_object(type)}));
    EXPECT_TRUE(env->ExceptionCheck());
    env->ExceptionClear();
  });
  EXPECT_THAT(probe("stop", "thrown."), ContainsRegex("Probe.withStack.* type=java.lang.ArithmeticException"));
}

}  // namespace
}  // namespace jfrnative
