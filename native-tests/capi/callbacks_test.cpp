#include <jfrnative_natives.h>

#include <array>

#include "test_vm.h"

namespace jfrnative {
namespace {

// A VM whose one stack is made up, so that nothing but its callbacks can have given it.
struct InventedVm {
  std::string method_name = "first";
  int descriptions = 0;
  jobject running_thread = nullptr;
  std::atomic<int> samples = 0;

  static InventedVm& of(void* context) { return *static_cast<InventedVm*>(context); }

  static int walk(void* context, JNIEnv* /*env*/, jfrnative_frame* frames, int /*capacity*/) {
    frames[0] = {context, 7, JFRNATIVE_FRAME_INLINED};
    frames[1] = {context, 9, JFRNATIVE_FRAME_COMPILED};
    return 2;
  }

  jfrnative_callbacks callbacks() {
    return {
        .size = sizeof(jfrnative_callbacks),
        .context = this,
        .walk_stack = walk,
        .describe_method = [](void* vm, JNIEnv* env, jfrnative_method_id, jfrnative_method_info* info) -> jboolean {
          of(vm).descriptions++;
          info->declaring_class = env->FindClass("java/lang/Void");
          of(vm).method_name.copy(info->name, sizeof info->name);
          std::string_view("()V").copy(info->descriptor, sizeof info->descriptor);
          return JNI_TRUE;
        },
        .line_number = [](void*, jfrnative_method_id, int index) { return 100 + index; },
        .describe_class = [](void*, JNIEnv* env, jclass type, jfrnative_class_info* info) -> jboolean {
          std::string_view("told/ByVm").copy(info->name, sizeof info->name);
          return env->IsSameObject(type, env->FindClass("java/lang/Void"));
        },
        .describe_thread = [](void*, JNIEnv*, jobject, jfrnative_thread_info* info) -> jboolean {
          std::string_view("told-thread").copy(info->os_name, sizeof info->os_name);
          return JNI_TRUE;
        },
        .list_threads =
            [](void* vm, JNIEnv* env, jboolean in_native, jobject* threads, int) {
              threads[0] = env->NewLocalRef(of(vm).running_thread);
              return in_native ? 0 : 1;
            },
        .sample_thread =
            [](void* vm, JNIEnv* env, jobject, jfrnative_frame* frames, int capacity) {
              of(vm).samples++;
              of(vm).samples.notify_all();
              return walk(vm, env, frames, capacity);
            },
    };
  }
};

InventedVm invented_vm;  // NOLINT(bugprone-throwing-static-initialization): that would fail the test

// These run in order, through the life of one VM.

TEST(Callbacks, BeforeThereIsARecorderCallsAreRefused) {
  JNIEnv* env = bare_vm().env;
  const jfrnative_event* event = nullptr;
  EXPECT_EQ(jfrnative_now(), 0);
  EXPECT_THAT(jfrnative_start(env), FailsWith(JFRNATIVE_ERROR_ORDER, "call jfrnative_create first"));
  EXPECT_EQ(jfrnative_builtin_event("jdk.Shutdown", nullptr, 0, &event), JFRNATIVE_ERROR_ORDER);
  EXPECT_EQ(jfrnative_on_thread_start(nullptr, nullptr), JFRNATIVE_ERROR_ORDER);
  EXPECT_EQ(jfrnative_on_class_unload(), JFRNATIVE_ERROR_ORDER);
  for (const auto native : {jfr_begin_recording, jfr_register_natives, jfr_flush}) {
    native(env, nullptr);
    EXPECT_TRUE(env->ExceptionCheck());
    env->ExceptionClear();
  }
  EXPECT_EQ(jfr_elapsed_counter(env, nullptr), 0);
  env->ExceptionClear();
}

TEST(Callbacks, NativesAndOptionsAreKnownByName) {
  EXPECT_EQ(jfrnative_find_native("createJFR", "(Z)Z"), reinterpret_cast<void*>(jfr_create_jfr));
  EXPECT_EQ(jfrnative_find_native("createJFR", "()V"), nullptr);
  EXPECT_EQ(jfrnative_find_native(nullptr, nullptr), nullptr);
  EXPECT_TRUE(jfrnative_is_option("-XX:StartFlightRecording:filename=a.jfr"));
  EXPECT_FALSE(jfrnative_is_option("-Xmx1g"));
  EXPECT_FALSE(jfrnative_is_option(nullptr));
}

TEST(Callbacks, ARefusedCreateCanBeRepeated) {
  JavaVM* vm = bare_vm().vm;
  std::array<const char*, 2> words{"-Xmx1g", "-XX:FlightRecorderOptions:stackdepht=3"};
  jfrnative_callbacks callbacks{};
  EXPECT_THAT(jfrnative_create(nullptr, nullptr, 0, nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "vm is null"));
  EXPECT_THAT(jfrnative_create(vm, nullptr, 1, nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "argv is null"));
  EXPECT_THAT(jfrnative_create(vm, nullptr, 2, words.data()), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "stackdepht"));
  EXPECT_THAT(jfrnative_create(vm, &callbacks, 0, nullptr), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "callbacks->size"));
  callbacks = {.size = sizeof callbacks, .walk_stack = InventedVm::walk};
  EXPECT_THAT(jfrnative_create(vm, &callbacks, 0, nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "describe_method"));

  callbacks = invented_vm.callbacks();
  words[1] = "-XX:FlightRecorderOptions:stackdepth=3";
  EXPECT_OK(jfrnative_create(vm, &callbacks, 2, words.data()));
  EXPECT_THAT(jfrnative_on_shutdown(bare_vm().env, ""), FailsWith(JFRNATIVE_ERROR_ORDER, "has not started"));
  start_recorder();
}

TEST(Callbacks, AMethodIsDescribedOnceUntilClassesUnload) {
  const auto* event = declare("vm.Step", {{"type", JFRNATIVE_CLASS}}, JFRNATIVE_HAS_STACK | JFRNATIVE_HAS_THREAD);
  const auto* compilation = builtin("jdk.Compilation", {{"method", JFRNATIVE_METHOD}});
  probe("start", "jdk.Compilation#enabled=true");
  const jfrnative_value type = jfrnative_object(bare_vm().env->FindClass("java/lang/Byte"));
  EXPECT_OK(commit_blocking(event, {type}));
  EXPECT_OK(commit_blocking(event, {type}));
  EXPECT_EQ(invented_vm.descriptions, 1);
  invented_vm.method_name = "second";
  EXPECT_OK(jfrnative_on_class_unload());
  EXPECT_OK(commit_blocking(event, {type}));
  EXPECT_OK(commit_blocking(compilation, {jfrnative_method(&invented_vm)}));

  const auto step = [](std::string_view name) {
    return fmt::format(
        "vm.Step eventThread=told-thread stackTrace=told.ByVm.{0}:107:Inlined,told.ByVm.{0}:109:JIT compiled "
        "type=java.lang.Byte\n",
        name);
  };
  EXPECT_THAT(probe("stop", ""), testing::AllOf(testing::HasSubstr(step("first") + step("first") + step("second")),
                                                testing::HasSubstr("method=told.ByVm.second")));
}

TEST(Callbacks, ListedThreadsAreSampled) {
  invented_vm.running_thread = bare_vm().env->NewGlobalRef(current_java_thread());
  probe("start", "jdk.ExecutionSample#enabled=true;jdk.ExecutionSample#period=1 ms");
  for (const int seen : {0, 1}) invented_vm.samples.wait(seen);
  EXPECT_THAT(probe("stop", "jdk.ExecutionSample"),
              testing::ContainsRegex("sampledThread=told-thread stackTrace=told.ByVm.[a-z]+:107:Inlined,"));
}

TEST(Callbacks, ShutdownIsRecordedOnce) {
  probe("start", "jdk.Shutdown#enabled=true");
  EXPECT_OK(jfrnative_on_shutdown(bare_vm().env, "tired"));
  EXPECT_THAT(jfrnative_on_shutdown(bare_vm().env, ""), FailsWith(JFRNATIVE_ERROR_ORDER, "already"));
  EXPECT_THAT(probe("stop", "jdk.Shutdown"), testing::MatchesRegex("[^\n]* reason=tired\n"));
}

}  // namespace
}  // namespace jfrnative
