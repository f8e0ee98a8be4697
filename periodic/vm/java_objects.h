#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jdk/java.h"

namespace jfrnative::periodic {

std::optional<std::string> system_property(jdk::Java java, std::string_view key);
std::string java_runtime_version(jdk::Java java);
// Calls a method that takes nothing and returns a String.
std::string text_from(jdk::Java java, jobject target, const char* method);
// Of a Collection.
jobject to_array(jdk::Java java, jobject collection);

// The local references that `visit` makes end with each element.
template <typename Visit>
void for_each_element(jdk::Java java, jobject array, Visit visit) {
  const auto elements = static_cast<jobjectArray>(array);
  for (jsize i = 0, length = java->GetArrayLength(elements); i < length; i++) {
    const jdk::LocalFrame frame(java);
    visit(java->GetObjectArrayElement(elements, i));
  }
}

// Calls `visit` with each key and value of a Map.
template <typename Visit>
void for_each_entry(jdk::Java java, jobject map, Visit visit) {
  jclass type = java.find_class("java/util/Map$Entry");
  jmethodID key = java.method(type, "getKey", "()Ljava/lang/Object;");
  jmethodID value = java.method(type, "getValue", "()Ljava/lang/Object;");
  for_each_element(java, to_array(java, java.call(map, "entrySet", "()Ljava/util/Set;")),
                   [&](jobject entry) { visit(java.call(entry, key), java.call(entry, value)); });
}

}  // namespace jfrnative::periodic
