#pragma once

#include <functional>
#include <string_view>

#include "jdk/java.h"

namespace jfrnative::jdk {

// Has Java start a daemon thread, in the system's group, that runs `body`, and returns the Thread. An exception that
// leaves `body` ends the thread with a warning.
jobject start_java_thread(Java java, std::string_view name, std::function<void(Java)> body);

// An array of the live platform threads.
jobject all_threads(Java java, bool has_virtual_threads);
// A java.util.Map from each of them to its StackTraceElement[].
jobject all_stack_traces(Java java);

// Runs `body` now, as a native that a class of the boot loader has called. It gets no local references of the caller.
void run_under_boot_frames(Java java, std::function<void(Java)> body);

}  // namespace jfrnative::jdk
