#pragma once

#include <functional>
#include <string_view>

#include "jdk/java.h"

namespace jfrnative::jdk {

// Has Java start a daemon thread, in the system's group, that runs `body`, and returns the Thread. An exception that
// leaves `body` ends the thread with a warning.
jobject start_java_thread(Java java, std::string_view name, std::function<void(Java)> body);

}  // namespace jfrnative::jdk
