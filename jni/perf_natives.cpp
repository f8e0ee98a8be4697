#include "jni/perf_natives.h"

#include <algorithm>
#include <array>

#include "jdk/glue.h"
#include "jni/runtime.h"
#include "support/error.h"

namespace jfrnative::jni {
namespace {

using tooling::ProcessCounters;
using tooling::Units;
using tooling::Variability;

constexpr const char* kCreateLongDescriptor = "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;";

struct NullArgument {};

ProcessCounters& process_counters() {
  return *Runtime::instance()->tools.counters();
}

// Returns the memory that `body` gives as a ByteBuffer, or throws to Java what HotSpot would.
template <typename Body>
jobject perf_buffer(JNIEnv* env, Body body) {
  return in_native(env, [&](Runtime&, jdk::Java java) -> jobject {
    const auto raise = [&](const char* type, const char* message) { java->ThrowNew(java.find_class(type), message); };
    try {
      const std::span<uint8_t> bytes = body(java);
      return java->NewDirectByteBuffer(bytes.data(), std::ssize(bytes));
    } catch (const NullArgument&) {
      raise("java/lang/NullPointerException", nullptr);
    } catch (const std::invalid_argument& error) {
      raise("java/lang/IllegalArgumentException", error.what());
    } catch (const std::bad_alloc&) {
      raise("java/lang/OutOfMemoryError", "no memory for a counter");
    } catch (const Error& error) {
      raise("java/io/IOException", error.what());
    }
    return nullptr;
  });
}

jobject non_null(jobject argument) {
  if (argument == nullptr) throw NullArgument();
  return argument;
}

template <typename Enum>
Enum one_of(jint number, std::initializer_list<Enum> allowed, std::string_view what) {
  const auto* found = std::ranges::find(allowed, number, [](Enum value) { return static_cast<jint>(value); });
  if (found == allowed.end()) throw std::invalid_argument(fmt::format("Unexpected {}: {}", what, number));
  return *found;
}

jobject JNICALL perf_attach(JNIEnv* env, jobject /*perf*/, jint pid) {
  return perf_buffer(env, [&](jdk::Java) { return process_counters().attach(pid); });
}

// Before JDK 19. Every user's folder is searched.
jobject JNICALL perf_attach_with_mode(JNIEnv* env, jobject /*perf*/, jstring /*user*/, jint pid, jint mode) {
  constexpr jint kReadOnly = 0;
  constexpr jint kReadWrite = 1;
  return perf_buffer(env, [&](jdk::Java) {
    const bool is_own = pid == 0 || pid == getpid();
    if (mode != kReadOnly && (mode != kReadWrite || !is_own)) throw std::invalid_argument("Unsupported access mode");
    return process_counters().attach(pid);
  });
}

void JNICALL perf_detach(JNIEnv* env, jobject /*perf*/, jobject buffer) {
  if (buffer != nullptr) process_counters().detach(env->GetDirectBufferAddress(buffer));
}

jobject JNICALL perf_create_long(JNIEnv* env, jobject /*perf*/, jstring name, jint variability, jint units,
                                 jlong value) {
  return perf_buffer(env, [&](jdk::Java java) {
    using enum Units;
    using enum Variability;
    const Units unit = one_of(units, {kNone, kBytes, kTicks, kEvents, kString, kHertz}, "units");
    const std::string text = java.text(non_null(name));
    int64_t* counter = process_counters().own().add_long(
        text, one_of(variability, {kConstant, kMonotonic, kVariable}, "variability"), unit, value);
    return std::span(reinterpret_cast<uint8_t*>(counter), sizeof *counter);
  });
}

jobject JNICALL perf_create_byte_array(JNIEnv* env, jobject /*perf*/, jstring name, jint variability, jint units,
                                       jbyteArray value, jint max_length) {
  return perf_buffer(env, [&](jdk::Java java) {
    const Bytes bytes = java.bytes(non_null(value));
    const Variability kind = one_of(variability, {Variability::kConstant, Variability::kVariable}, "variability");
    one_of(units, {Units::kString}, "units");
    const std::string text = java.text(non_null(name));
    if (kind == Variability::kVariable && max_length < 0) throw std::invalid_argument("Negative length");
    return process_counters().own().add_bytes(text, kind, bytes,
                                              kind == Variability::kConstant ? bytes.size() : max_length);
  });
}

jlong JNICALL perf_counter(JNIEnv* /*env*/, jobject /*perf*/) {
  return process_counters().own().ticks();
}

jlong JNICALL perf_frequency(JNIEnv* /*env*/, jobject /*perf*/) {
  return tooling::PerfCounters::kTicksPerSecond;
}

void JNICALL perf_register_natives(JNIEnv* /*env*/, jclass /*perf*/) {}

}  // namespace

Bytes rewrite_perf_class(ByteView class_file) {
  return classfile::wrap_natives(class_file, ClassHook::kNativePrefix,
                                 std::array{classfile::NativeWrapper{"createLong", kCreateLongDescriptor}});
}

void bind_perf_natives(jdk::Java java) {
  using jdk::native_method;
  const jdk::LocalFrame frame(java);
  jclass perf = java.load_class(kPerfClass);
  if (perf == nullptr) return;
  const std::string renamed = fmt::format("{}createLong", ClassHook::kNativePrefix);
  const std::array natives{
      native_method("registerNatives", "()V", perf_register_natives),
      native_method("attach0", "(I)Ljava/nio/ByteBuffer;", perf_attach),
      native_method("attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", perf_attach_with_mode),
      native_method("detach", "(Ljava/nio/ByteBuffer;)V", perf_detach),
      native_method("createLong", kCreateLongDescriptor, perf_create_long),
      native_method(renamed.c_str(), kCreateLongDescriptor, perf_create_long),
      native_method("createByteArray", "(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;", perf_create_byte_array),
      native_method("highResCounter", "()J", perf_counter),
      native_method("highResFrequency", "()J", perf_frequency),
  };
  jdk::bind_those_present(java, perf, natives);
}

}  // namespace jfrnative::jni
