#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jdk/java.h"

// What any VM tells through Java.
namespace jfrnative::tooling {

std::optional<std::string> system_property(jdk::Java java, std::string_view name);
// The options before the main class. Empty if the VM keeps none.
std::vector<std::string> vm_arguments(jdk::Java java);
// In HotSpot's layout, without locks.
std::string thread_dump(jdk::Java java);

}  // namespace jfrnative::tooling
