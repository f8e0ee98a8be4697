#pragma once

#include <optional>
#include <span>
#include <vector>

#include "classfile/method_filter.h"
#include "jdk/java.h"

// The calls of method timing and tracing, which jdk.jfr has from JDK 25.
namespace jfrnative::jdk {

// jdk.jfr finds the id of a method's class in the bits above these.
inline constexpr int kMethodIndexBits = 16;
inline constexpr int kTimingModification = 1;

struct TracedMethod : classfile::ChosenMethod {
  jlong id = 0;
};

// From the arguments of setMethodTraceFilters.
std::vector<classfile::MethodFilter> read_method_filters(Java java, jobjectArray classes, jobjectArray methods,
                                                         jobjectArray annotations, jintArray modifications);

// Has jdk.jfr write the calls into `methods`, and forget those with no modification. Empty if nothing changes.
std::optional<Bytes> add_trace_calls(Java java, jobject module, jobject loader, const std::string& class_name,
                                     ByteView class_file, std::span<const TracedMethod> methods);
// From now on jdk.jfr emits the timings of the class's methods.
void publish_method_timers(Java java, jlong class_id);

}  // namespace jfrnative::jdk
