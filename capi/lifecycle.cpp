// The functions that make and start the recorder, and the hooks that the VM calls.
#include <cstdlib>

#include "capi/callback_samples.h"
#include "capi/status.h"
#include "capi/vm_threads.h"
#include "jni/natives.h"

namespace jfrnative::capi {
namespace {

// Null unless it was jfrnative_create that made the recorder.
std::atomic<CallbackHost*> callback_host = nullptr;
std::atomic<bool> has_started = false;
std::atomic<bool> has_shut_down = false;

VmThreads& vm_threads() {
  static auto& threads = *new VmThreads(runtime());
  return threads;
}

jfrnative_callbacks read_callbacks(const jfrnative_callbacks* given) {
  if (given == nullptr) return {};
  const auto callbacks = read_sized(*given, "callbacks", offsetof(jfrnative_callbacks, walk_stack));
  if ((callbacks.walk_stack != nullptr || callbacks.sample_thread != nullptr) && callbacks.describe_method == nullptr) {
    throw Misuse(JFRNATIVE_ERROR_NULL, "describe_method is null, which walk_stack and sample_thread need");
  }
  return callbacks;
}

std::vector<std::string> recorder_words(int argc, const char* const* argv) {
  if (argc < 0) throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "argc is {}", argc);
  std::vector<std::string> words;
  for (int i = 0; i < argc; i++) {
    const std::string_view word = required(required(argv, "argv")[i], "a word of argv");
    if (!options::is_recorder_word(word)) continue;
    words.emplace_back(word.starts_with("-Xlog") ? *options::share_log_word(word).recorder : std::string(word));
  }
  return words;
}

options::Options checked_options(std::span<const std::string> words) {
  try {
    return options::parse_options(words);
  } catch (const Error& error) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "{}", error.what());
  }
}

void create(JavaVM* vm, jfrnative_callbacks callbacks, std::vector<std::string> words) {
  if (checked_options(words).recorder.host == options::HostKind::kJni) {
    callbacks = {.context = callbacks.context, .retransform_class = callbacks.retransform_class};
  }
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (jni::Runtime::instance() != nullptr) throw Misuse(JFRNATIVE_ERROR_ORDER, "there already is a recorder");
  if (jni::Runtime::has_recorder(jni::Runtime::find_hotspot(vm))) {
    throw Error("this VM has a recorder of its own, which jfrnative replaces only when it is loaded by -agentpath");
  }
  jni::Runtime& made = jni::Runtime::create(vm, nullptr, std::move(words), [&](Recorder& recorder) {
    return std::make_unique<CallbackHost>(vm, recorder, callbacks);
  });
  if (callbacks.retransform_class != nullptr) {
    made.retransform = [callbacks](jdk::Java java, std::span<const jclass> classes) {
      for (jclass type : classes) {
        if (!callbacks.retransform_class(callbacks.context, java.env(), type)) throw Error("the VM cannot redefine it");
      }
    };
  }
  callback_host = static_cast<CallbackHost*>(made.host.get());
  if (callbacks.sample_thread != nullptr) {
    made.profilers.make_source = [](jdk::Java) { return std::make_unique<CallbackSamples>(*callback_host); };
  }
}

jni::Runtime& own_runtime() {
  jni::Runtime& made = runtime();
  if (callback_host == nullptr) throw Misuse(JFRNATIVE_ERROR_ORDER, "jfrnative_create did not make this recorder");
  return made;
}

void check_java_thread(JNIEnv* env, jobject thread) {
  if ((env == nullptr) != (thread == nullptr)) throw Misuse(JFRNATIVE_ERROR_NULL, "only one of env and thread is null");
  if (env == nullptr) return;
  const jdk::LocalFrame frame(env);
  if (!env->IsInstanceOf(thread, jdk::Java(env).find_class("java/lang/Thread"))) {
    throw Misuse(JFRNATIVE_ERROR_TYPE, "thread is not a java.lang.Thread");
  }
}

}  // namespace
}  // namespace jfrnative::capi

using namespace jfrnative;
using namespace jfrnative::capi;

const char* jfrnative_last_error() {
  return last_error.data();
}

const char* jfrnative_version() {
  return JFRNATIVE_VERSION;
}

jboolean jfrnative_is_option(const char* word) {
  bool is_ours = false;
  guarded(nullptr, [&] { is_ours = options::is_recorder_word(required(word, "word")); });
  return is_ours;
}

void* jfrnative_find_native(const char* name, const char* descriptor) {
  return name == nullptr || descriptor == nullptr ? nullptr : jni::find_native(name, descriptor);
}

jfrnative_status jfrnative_create(JavaVM* vm, const jfrnative_callbacks* callbacks, int argc, const char* const* argv) {
  return guarded(nullptr, [&] {
    create(required(vm, "vm"), read_callbacks(callbacks), recorder_words(argc, argv));
    runtime().tools.expect_calls_from_vm({argv, argv + argc});
  });
}

jfrnative_status jfrnative_start(JNIEnv* env) {
  return guarded(env, [&] {
    const jdk::LocalFrame frame(required(env, "env"));
    jni::Runtime& home = own_runtime();
    if (has_started.exchange(true)) throw Misuse(JFRNATIVE_ERROR_ORDER, "the recorder has already started");
    home.start(env);
  });
}

jfrnative_status jfrnative_on_shutdown(JNIEnv* env, const char* reason) {
  return guarded(env, [&] {
    required(env, "env");
    jni::Runtime& home = own_runtime();
    if (!has_started) throw Misuse(JFRNATIVE_ERROR_ORDER, "the recorder has not started");
    if (has_shut_down.exchange(true)) throw Misuse(JFRNATIVE_ERROR_ORDER, "the VM has already shut down");
    home.recorder.emit(home.recorder.event_type("jdk.Shutdown"), {{"reason", reason}});
    home.samples_threads = false;
    home.tools.stop();
  });
}

void jfrnative_on_crash(void) {
  if (jni::Runtime* home = jni::Runtime::instance()) home->emergency_dump.write(EmergencyDump::Cause::kCrash);
}

jfrnative_status jfrnative_on_class_load(JNIEnv* env, jobject loader, const char* name, jclass redefined,
                                         const unsigned char* bytes, size_t size, unsigned char** new_bytes,
                                         size_t* new_size) {
  return guarded(has_started ? env : nullptr, [&] {
    *required(new_bytes, "new_bytes") = nullptr;
    *required(new_size, "new_size") = 0;
    const ByteView class_file(required(bytes, "bytes"), size);
    jni::Runtime& home = own_runtime();
    if (!has_started) return;
    const std::optional<Bytes> result =
        home.class_hook.transform(required(env, "env"), loader, name == nullptr ? "" : name, redefined, class_file);
    if (!result) return;
    *new_bytes = static_cast<unsigned char*>(std::malloc(result->size()));
    if (*new_bytes == nullptr) throw std::bad_alloc();
    std::ranges::copy(*result, *new_bytes);
    *new_size = result->size();
  });
}

jfrnative_status jfrnative_on_class_unload() {
  CallbackHost* host = callback_host;
  if (host == nullptr) return fail(JFRNATIVE_ERROR_ORDER, "jfrnative_create has made no recorder");
  host->forget_method_ids();
  return JFRNATIVE_OK;
}

jfrnative_status jfrnative_on_thread_start(JNIEnv* env, jobject thread) {
  return guarded(env, [&] {
    check_java_thread(env, thread);
    if (env != nullptr) {
      runtime().host->threads().on_start(env, thread);
      runtime().host->expect_thread_ends();
    }
    vm_threads().add_current(env, thread);
  });
}

jfrnative_status jfrnative_on_thread_end(JNIEnv* env, jobject thread) {
  return guarded(env, [&] {
    check_java_thread(env, thread);
    if (env != nullptr) runtime().host->on_thread_end(env, thread);
    vm_threads().remove_current();
  });
}
