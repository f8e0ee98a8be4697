#pragma once

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "capi/include/jfrnative.h"
#include "jni/runtime.h"
#include "support/error.h"

// How a failure becomes a status and a message.
namespace jfrnative::capi {

// Small, since this model takes from the little room that the loader keeps for libraries which come late.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local std::array<char, 256> last_error{};

// Safe in a signal handler.
template <typename... Args>
[[gnu::cold, gnu::noinline]] jfrnative_status fail(jfrnative_status status, fmt::format_string<Args...> format,
                                                   Args&&... args) {
  *fmt::format_to_n(last_error.data(), last_error.size() - 1, format, std::forward<Args>(args)...).out = '\0';
  return status;
}

class Misuse : public Error {
 public:
  template <typename... Args>
  Misuse(jfrnative_status code, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), status(code) {}

  jfrnative_status status;
};

template <typename T>
T* required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw Misuse(JFRNATIVE_ERROR_NULL, "{} is null", name);
  return pointer;
}

// The caller's struct as this release knows it: what an older caller lacks is zero, and what a newer adds is left out.
template <typename Struct>
Struct read_sized(const Struct& given, std::string_view name, size_t least_size) {
  if (given.size < least_size) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "{}->size is {}; set it to the struct's sizeof", name, given.size);
  }
  Struct known{};
  std::memcpy(&known, &given, std::min(given.size, sizeof known));
  return known;
}

inline constexpr std::string_view kNoRecorder = "there is no recorder yet; call jfrnative_create first";

inline jni::Runtime& runtime() {
  if (jni::Runtime* runtime = jni::Runtime::instance()) return *runtime;
  throw Misuse(JFRNATIVE_ERROR_ORDER, kNoRecorder);
}

// Runs the body of a function of the interface, with any pending Java exception set aside. `env` may be null if the
// body runs no Java.
template <typename Body>
jfrnative_status guarded(JNIEnv* env, Body body) noexcept {
  jthrowable pending = env != nullptr && env->ExceptionCheck() ? env->ExceptionOccurred() : nullptr;
  if (pending != nullptr) env->ExceptionClear();
  jfrnative_status status = JFRNATIVE_OK;
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
    } else {
      status = body();
    }
  } catch (const Misuse& misuse) {
    status = fail(misuse.status, "{}", misuse.what());
  } catch (const std::exception& failure) {
    status = fail(JFRNATIVE_ERROR_FAILED, "{}", env != nullptr ? jdk::Java(env).describe(failure) : failure.what());
  }
  if (pending != nullptr) {
    env->Throw(pending);
    env->DeleteLocalRef(pending);
  }
  return status;
}

}  // namespace jfrnative::capi
