#include <array>
#include <thread>

#include "test_vm.h"

namespace jfrnative {
namespace {

struct Misuse : testing::Test {
  JNIEnv* env = recording_env();
  const jfrnative_event* event = nullptr;

  jfrnative_status try_declare(const char* name, const std::vector<jfrnative_field>& fields, uint32_t flags = 0) {
    const jfrnative_event_info info{sizeof info, name, fields.data(), fields.size(), flags};
    return jfrnative_declare_event(&info, &event);
  }
};

TEST_F(Misuse, OfDeclarations) {
  probe("start", "");
  EXPECT_THAT(jfrnative_declare_event(nullptr, &event), FailsWith(JFRNATIVE_ERROR_NULL, "info is null"));
  const jfrnative_event_info unsized{};
  EXPECT_THAT(jfrnative_declare_event(&unsized, nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "event is null"));
  EXPECT_THAT(jfrnative_declare_event(&unsized, &event), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "info->size is 0"));
  EXPECT_THAT(try_declare(nullptr, {}), FailsWith(JFRNATIVE_ERROR_NULL, "name is null"));
  for (const char* name : {"", "a..B", "a.1B", "a.B C", "a.class"}) {
    EXPECT_THAT(try_declare(name, {}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "Java identifiers"));
  }
  for (const char* name : {"Plain", "jdk.Mine"}) {
    EXPECT_THAT(try_declare(name, {}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "needs a prefix"));
  }
  EXPECT_THAT(try_declare(std::string(2000, 'a').c_str(), {}), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "over 1023"));
  EXPECT_THAT(try_declare("a.B", {}, 1 << 9), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "unknown flags"));
  EXPECT_THAT(try_declare("a.B", {{"x", 0}}), FailsWith(JFRNATIVE_ERROR_TYPE, "unknown type 0"));
  EXPECT_THAT(try_declare("a.B", {{"x", JFRNATIVE_METHOD}}), FailsWith(JFRNATIVE_ERROR_TYPE, "only built-in"));
  EXPECT_THAT(try_declare("a.B", {{"x", JFRNATIVE_STRING, JFRNATIVE_BYTES}}), FailsWith(JFRNATIVE_ERROR_TYPE, "unit"));
  EXPECT_THAT(try_declare("a.B", {{"x", JFRNATIVE_CHOICE}}), FailsWith(JFRNATIVE_ERROR_NULL, "choices for x"));
  EXPECT_THAT(try_declare("a.B", {{"duration", JFRNATIVE_INT}}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "recorder's"));
  const jfrnative_field field{"x", JFRNATIVE_INT};
  EXPECT_THAT(try_declare("a.B", {field, field}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "twice"));
  EXPECT_THAT(try_declare("a.B", std::vector(65, field)), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "at most 64"));
  std::thread([&] {
    EXPECT_THAT(try_declare("a.B", {}), FailsWith(JFRNATIVE_ERROR_ORDER, "on a Java thread"));
  }).join();
  EXPECT_EQ(event, nullptr);
  EXPECT_OK(try_declare("a.B", {}));
  EXPECT_THAT(try_declare("a.B", {}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "already"));

  for (const char* name : {"jdk.Nothing", "java.lang.Thread"}) {
    EXPECT_THAT(jfrnative_builtin_event(name, nullptr, 0, &event), FailsWith(JFRNATIVE_ERROR_NOT_FOUND, name));
  }
  EXPECT_THAT(jfrnative_builtin_event("jdk.FileRead", nullptr, 0, &event),
              FailsWith(JFRNATIVE_ERROR_NOT_FOUND, "written by Java"));
  EXPECT_THAT(jfrnative_builtin_event("jdk.Shutdown", nullptr, 1, &event), FailsWith(JFRNATIVE_ERROR_NULL, "fields"));
  const jfrnative_field text{"cause", JFRNATIVE_STRING};
  EXPECT_THAT(jfrnative_builtin_event("jdk.GarbageCollection", &text, 1, &event),
              FailsWith(JFRNATIVE_ERROR_TYPE, "jdk.types.GCCause, which JFRNATIVE_STRING does not fit"));
  EXPECT_EQ(probe("stop", "a."), "");
}

TEST_F(Misuse, OfCommitsRecordsNothing) {
  const std::array<const char*, 2> one{"only", nullptr};
  const auto* number = declare("bad.Number", {{"x", JFRNATIVE_INT}});
  const auto* choice = declare("bad.Choice", {{"x", JFRNATIVE_CHOICE, JFRNATIVE_NO_UNIT, nullptr, one.data()}});
  const auto* text = declare("bad.Text", {{"x", JFRNATIVE_STRING}});
  const auto* type = declare("bad.Type", {{"x", JFRNATIVE_CLASS}});
  probe("start", "");
  EXPECT_FALSE(jfrnative_is_enabled(nullptr));
  for (const auto send : {commit, commit_blocking}) {
    EXPECT_THAT(send(nullptr, {}), FailsWith(JFRNATIVE_ERROR_NULL, "event is null"));
    EXPECT_THAT(send(number, {}), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "bad.Number takes 1 values, not 0"));
    EXPECT_THAT(send(number, {jfrnative_text("1")}), FailsWith(JFRNATIVE_ERROR_TYPE, "x of bad.Number"));
    EXPECT_THAT(send(number, {jfrnative_integer(1LL << 31)}), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "out of range"));
    for (const int index : {-1, 1}) {
      EXPECT_THAT(send(choice, {jfrnative_integer(index)}), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "out of range"));
    }
    EXPECT_THAT(send(text, {jfrnative_sized_text(nullptr, 1)}), FailsWith(JFRNATIVE_ERROR_NULL, "no text"));
    EXPECT_THAT(send(text, {jfrnative_sized_text("", SIZE_MAX)}), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "too long"));
  }
  const jfrnative_value value = jfrnative_integer(1);
  EXPECT_THAT(jfrnative_commit(number, 0, 0, nullptr, 1), FailsWith(JFRNATIVE_ERROR_NULL, "values is null"));
  EXPECT_THAT(jfrnative_commit(number, 9, 8, &value, 1), FailsWith(JFRNATIVE_ERROR_ARGUMENT, "from 9 to 8"));
  const jfrnative_value object = jfrnative_object(current_java_thread());
  EXPECT_THAT(commit(type, {object}), FailsWith(JFRNATIVE_ERROR_TYPE, "needs jfrnative_commit_blocking"));
  EXPECT_THAT(commit_blocking(type, {object}), FailsWith(JFRNATIVE_ERROR_TYPE, "another class"));
  EXPECT_THAT(jfrnative_commit_blocking(nullptr, type, 0, 0, &object, 1), FailsWith(JFRNATIVE_ERROR_NULL, "JNIEnv"));

  const std::string most(JFRNATIVE_MAX_TEXT, 'a');
  const std::string more = most + "b";
  EXPECT_THAT(commit(text, {jfrnative_text(more.c_str())}), FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "too long"));
  EXPECT_OK(commit(text, {jfrnative_text(most.c_str())}));
  EXPECT_OK(commit_blocking(text, {jfrnative_text(more.c_str())}));
  EXPECT_EQ(probe("stop", "bad."), "bad.Text x=" + most + "\nbad.Text x=" + more + "\n");
}

TEST_F(Misuse, AFloodThatCannotWaitIsDroppedAndCounted) {
  const auto* flood = declare("flood.Text", {{"x", JFRNATIVE_STRING}});
  probe("start", "jdk.DataLoss#enabled=true");
  const std::string text(JFRNATIVE_MAX_TEXT, 'a');
  jfrnative_status status = JFRNATIVE_OK;
  for (int i = 0; i < 20'000 && status == JFRNATIVE_OK; i++) status = commit(flood, {jfrnative_text(text.c_str())});
  const bool was_dropped = status != JFRNATIVE_OK;
  if (was_dropped) {
    EXPECT_THAT(status, FailsWith(JFRNATIVE_ERROR_DROPPED, "flood.Text"));
  }
  EXPECT_EQ(probe("stop", "jdk.DataLoss").starts_with("jdk.DataLoss amount="), was_dropped);
}

TEST_F(Misuse, OfHooks) {
  EXPECT_THAT(jfrnative_create(bare_vm().vm, nullptr, 0, nullptr), FailsWith(JFRNATIVE_ERROR_ORDER, "already"));
  EXPECT_EQ(jfrnative_start(env), JFRNATIVE_ERROR_ORDER);
  EXPECT_THAT(jfrnative_start(nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "env is null"));
  EXPECT_THAT(jfrnative_on_shutdown(nullptr, ""), FailsWith(JFRNATIVE_ERROR_NULL, "env is null"));
  EXPECT_THAT(jfrnative_on_class_load(env, nullptr, "A", nullptr, nullptr, 0, nullptr, nullptr),
              FailsWith(JFRNATIVE_ERROR_NULL, "new_bytes is null"));
  EXPECT_THAT(jfrnative_on_thread_start(env, nullptr), FailsWith(JFRNATIVE_ERROR_NULL, "only one"));
  EXPECT_THAT(jfrnative_on_thread_start(env, env->NewStringUTF("")), FailsWith(JFRNATIVE_ERROR_TYPE, "Thread"));
  std::thread([] {
    EXPECT_THAT(jfrnative_on_thread_end(nullptr, nullptr), FailsWith(JFRNATIVE_ERROR_ORDER, "missed this thread"));
    EXPECT_OK(jfrnative_on_thread_start(nullptr, nullptr));
    EXPECT_THAT(jfrnative_on_thread_start(nullptr, nullptr), FailsWith(JFRNATIVE_ERROR_ORDER, "already started"));
    EXPECT_OK(jfrnative_on_thread_end(nullptr, nullptr));
  }).join();
}

// Last, since it uses up the event types. It runs on the newest JDK, which has the fewest ids to spare.
using Exhaustion = Misuse;
TEST_F(Exhaustion, TooManyTypesAreRefused) {
  probe("start", "");
  const jfrnative_event* last = nullptr;
  jfrnative_status status = JFRNATIVE_OK;
  for (int i = 0; status == JFRNATIVE_OK; i++) {
    last = event;
    status = try_declare(fmt::format("many.Type{}", i).c_str(), {});
  }
  EXPECT_THAT(status, FailsWith(JFRNATIVE_ERROR_TOO_LARGE, "at most 128"));
  EXPECT_OK(commit(last, {}));
  EXPECT_THAT(probe("stop", "many."), testing::MatchesRegex("many.Type1[0-9][0-9]\n"));
}

}  // namespace
}  // namespace jfrnative
