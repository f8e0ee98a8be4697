#include "jni/class_hook.h"

#include <algorithm>
#include <array>

#include "jdk/eager_instrumentation.h"
#include "jdk/glue.h"
#include "jdk/jfr_module.h"
#include "jdk/string_paths.h"
#include "jdk/sturdy_classes.h"
#include "jni/natives.h"
#include "jni/perf_natives.h"
#include "jni/runtime.h"
#include "periodic/secrets/java_events.h"

namespace jfrnative::jni {
namespace {

constexpr const char* kBinderClass = "jdk/jfr/internal/NativeBinder";
constexpr const char* kCompiledPathsClass = "jdk/jfr/internal/CompiledPaths";

// HotSpot's intrinsics, with the descriptors of their stand-ins.
constexpr std::array<std::pair<std::string_view, const char*>, 4> kIntrinsics{{
    {"counterTime", "()J"},
    {"getEventWriter", "()Ljava/lang/Object;"},
    {"commit", "(J)J"},
    {"getClassId", "(Ljava/lang/Class;)J"},
}};

bool declares(std::span<const classfile::Member> methods, std::string_view name) {
  return std::ranges::contains(methods, name, &classfile::Member::name);
}

// Espresso has stubs for these, which win over any binding and over a wrapper of the same name.
constexpr std::array<std::string_view, 9> kStubbedNatives{
    "subscribeLogLevel",   "setFileNotification", "setGlobalBufferCount", "setGlobalBufferSize", "setMemorySize",
    "setThreadBufferSize", "setStackDepth",       "setDumpPath",          "isContainerized"};

Bytes rewrite_writer_class(jdk::Java java, bool is_first, ByteView class_file) {
  if (is_first) jdk::define_glue(java, periodic::kSecretMaskClass, secret_mask_natives());
  const std::optional<Bytes> quicker = jdk::rewrite_string_path(java, class_file);
  return periodic::rewrite_event_writer(quicker ? *quicker : class_file);
}

std::optional<Bytes> rewrite_string_pool(jdk::Java java, std::string_view name, ByteView class_file) {
  const auto sturdier = name == jdk::kOldStringPoolClass ? jdk::define_strings_before_use(class_file) : std::nullopt;
  const auto quicker = jdk::rewrite_string_path(java, sturdier ? *sturdier : class_file);
  return quicker ? quicker : sturdier;
}

}  // namespace

ClassHook::ClassHook(Runtime& runtime) : runtime_(runtime), rewriter_(runtime.event_classes, runtime.host->upcalls()) {}

void ClassHook::set_eager(bool eager) {
  rewriter_.set_eager(eager);
}

void ClassHook::set_recording(jdk::Java java, bool recording) {
  rewriter_.set_recording(recording);
  if (runtime_.has_builtin_recorder) jdk::tell_vm_of_recording(java, recording);
}

const classfile::NativeWrapper* ClassHook::wrapper_of(const classfile::Member& method) const {
  const auto found = std::ranges::find_if(wrappers_, [&](const classfile::NativeWrapper& wrapper) {
    return wrapper.name == method.name && wrapper.descriptor == method.descriptor;
  });
  return found == wrappers_.end() ? nullptr : &*found;
}

Bytes ClassHook::rewrite_jvm_class(jdk::Java java, bool is_first, ByteView class_file) {
  if (is_first) choose_wrappers(java, class_file);
  Bytes wrapped = classfile::wrap_natives(class_file, kNativePrefix, wrappers_);
  return runtime_.vm_structs ? wrapped : bypass_stubs(wrapped);
}

Bytes ClassHook::bypass_stubs(ByteView class_file) const {
  return classfile::bypass_wrappers(class_file, jdk::kJvmClass, kNativePrefix, wrappers_);
}

void ClassHook::choose_wrappers(jdk::Java java, ByteView class_file) {
  const jdk::LocalFrame frame(java);
  jvm_methods_ = classfile::read_methods(class_file);
  wrappers_ = {{"registerNatives", "()V", kBinderClass, "()V"}};
  jdk::define_glue(java, kBinderClass, std::array{jdk::native_method("registerNatives", "()V", jfr_register_natives)});
  if (runtime_.has_builtin_recorder) {
    jdk::define_glue(java, kCompiledPathsClass, compiled_path_natives());
    for (const classfile::Member& method : jvm_methods_) {
      for (const auto& [name, stand_in] : kIntrinsics) {
        if (method.is_native() && method.name == name) {
          wrappers_.push_back({method.name, method.descriptor, kCompiledPathsClass, stand_in});
        }
      }
    }
  } else if (!runtime_.vm_structs) {
    for (const classfile::Member& method : jvm_methods_) {
      if (method.is_native() && std::ranges::count(kStubbedNatives, method.name) > 0)
        wrappers_.push_back({method.name, method.descriptor});
    }
  }
}

std::optional<Bytes> ClassHook::redefine(jdk::Java java, jobject loader, jclass type, ByteView class_file) {
  runtime_.host->on_redefinition();
  const jdk::LocalFrame frame(java);
  std::optional<Bytes> result;
  if (!runtime_.has_builtin_recorder) result = rewriter_.on_redefine(java, loader, class_file);
  if (!runtime_.was_created()) return result;

  // Whoever asked for it, the class must get its instrumentation again. That of java.base's has no type id.
  jlong type_id = 0;
  if (java->IsAssignableFrom(type, java.find_class("jdk/internal/event/Event"))) {
    const bool vm_instruments = runtime_.has_builtin_recorder && declares(jvm_methods_, "isInstrumented");
    if (vm_instruments || runtime_.event_classes.lacks_members(java, type)) return result;
    type_id = jdk::type_id_of(java, type);
  } else if (loader != nullptr) {
    return result;
  }
  const ByteView plain = result ? *result : class_file;
  Bytes instrumented = runtime_.host->upcalls().get(java).instrument_again(java, type_id, type, plain);
  if (!std::ranges::equal(instrumented, plain)) result = std::move(instrumented);
  return result;
}

std::optional<Bytes> ClassHook::transform(jdk::Java java, jobject loader, std::string_view name, jclass redefined,
                                          ByteView class_file) noexcept {
  try {
    if (loader == nullptr && name == jdk::kJvmClass) return rewrite_jvm_class(java, redefined == nullptr, class_file);
    if (loader == nullptr && jdk::is_event_writer(name)) {
      return rewrite_writer_class(java, redefined == nullptr, class_file);
    }
    if (loader == nullptr && jdk::is_string_pool(name)) return rewrite_string_pool(java, name, class_file);
    if (loader == nullptr && name == jdk::kRepositoryChunkClass) return jdk::leave_chunk_files_to_us(class_file);
    if (loader == nullptr && name == jdk::kUpcallsClass && runtime_.has_builtin_recorder) {
      return jdk::rewrite_upcalls_class(java, redefined == nullptr, class_file);
    }
    if (loader == nullptr && name == kPerfClass && !runtime_.vm_structs && redefined == nullptr)
      return rewrite_perf_class(class_file);
    if (loader == nullptr && !runtime_.has_builtin_recorder && std::ranges::count(kCallersOfStubs, name) > 0) {
      std::optional<Bytes> result = rewrite_jdk_event_list(name, class_file, runtime_.retransform != nullptr);
      if (runtime_.vm_structs) return result;
      java.load_class(jdk::kJvmClass);  // for its wrappers
      return bypass_stubs(result ? *result : class_file);
    }
    if (redefined != nullptr) return redefine(java, loader, redefined, class_file);
    if (runtime_.has_builtin_recorder) return std::nullopt;
    if (loader == nullptr && name == jdk::kEventClass) define_missed_events_glue(java);
    return rewriter_.on_load(java, loader, class_file);
  } catch (const std::exception& failure) {
    try {
      const std::optional<classfile::ClassNames> names = jdk::names_if_sound(class_file);
      missed_.report_failure(names ? names->name : name, java.describe(failure));
    } catch (...) {
      report_native_failure(failure);
    }
  }
  return std::nullopt;
}

}  // namespace jfrnative::jni
