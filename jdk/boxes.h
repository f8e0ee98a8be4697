#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "jdk/java.h"

// Optional values as the objects that Java takes for them, or null.
namespace jfrnative::jdk {

inline jobject boxed(Java java, const std::optional<std::string>& value) {
  return value ? java.new_string(*value) : nullptr;
}

inline jobject boxed(Java java, std::optional<int32_t> value) {
  return value ? java.call_static("java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", *value) : nullptr;
}

inline jobject boxed(Java java, std::optional<int64_t> value) {
  return value ? java.call_static("java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", *value) : nullptr;
}

inline jobject boxed(Java java, std::optional<bool> value) {
  return value ? java.call_static("java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;", *value) : nullptr;
}

}  // namespace jfrnative::jdk
