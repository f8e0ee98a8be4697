#include "tooling/vm_facts.h"

#include <fmt/core.h>

#include <map>

#include "jdk/java_thread.h"
#include "options/log_decorators.h"

namespace jfrnative::tooling {
namespace {

std::string text_from(jdk::Java java, jobject target, const char* getter) {
  return java.text(java.call(target, getter, "()Ljava/lang/String;"));
}

template <typename Visit>
void for_each_element(jdk::Java java, jobject array, Visit visit) {
  for (jsize i = 0; i < java->GetArrayLength(static_cast<jobjectArray>(array)); i++) {
    const jdk::LocalFrame frame(java);
    visit(java.checked(java->GetObjectArrayElement(static_cast<jobjectArray>(array), i)));
  }
}

std::string describe_frame(jdk::Java java, jobject frame) {
  std::string place = text_from(java, frame, "getModuleName");
  if (const std::string version = text_from(java, frame, "getModuleVersion"); !version.empty()) place += "@" + version;
  if (!place.empty()) place += "/";
  const std::string file = text_from(java, frame, "getFileName");
  const jint line = java.call<jint>(frame, "getLineNumber", "()I");
  if (java.call<bool>(frame, "isNativeMethod", "()Z")) {
    place += "Native Method";
  } else if (file.empty()) {
    place += "Unknown Source";
  } else {
    place += line < 0 ? file : fmt::format("{}:{}", file, line);
  }
  return fmt::format("\tat {}.{}({})\n", text_from(java, frame, "getClassName"),
                     text_from(java, frame, "getMethodName"), place);
}

}  // namespace

std::optional<std::string> system_property(jdk::Java java, std::string_view name) {
  const jdk::LocalFrame frame(java);
  return java.optional_text(java.call_static("java/lang/System", "getProperty",
                                             "(Ljava/lang/String;)Ljava/lang/String;", java.new_string(name)));
}

std::vector<std::string> vm_arguments(jdk::Java java) {
  std::vector<std::string> words;
  try {
    const jdk::LocalFrame frame(java);
    jobject array = java.call_static("jdk/internal/misc/VM", "getRuntimeArguments", "()[Ljava/lang/String;");
    for (const auto& word : java.texts(array)) words.push_back(word.value_or(""));
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();
  }
  return words;
}

std::string thread_dump(jdk::Java java) {
  std::map<jlong, std::string> threads;
  jobject stacks = jdk::all_stack_traces(java);
  jobject entries = java.call(java.call(stacks, "entrySet", "()Ljava/util/Set;"), "toArray", "()[Ljava/lang/Object;");
  for_each_element(java, entries, [&](jobject entry) {
    jobject thread = java.call(entry, "getKey", "()Ljava/lang/Object;");
    const jlong id = java.call<jlong>(thread, "getId", "()J");
    std::string& text = threads[id];
    text = fmt::format("\"{}\" #{}{} prio={}\n   java.lang.Thread.State: {}\n", text_from(java, thread, "getName"), id,
                       java.call<bool>(thread, "isDaemon", "()Z") ? " daemon" : "",
                       java.call<jint>(thread, "getPriority", "()I"),
                       text_from(java, java.call(thread, "getState", "()Ljava/lang/Thread$State;"), "name"));
    for_each_element(java, java.call(entry, "getValue", "()Ljava/lang/Object;"),
                     [&](jobject frame) { text += describe_frame(java, frame); });
  });

  const auto property = [&](std::string_view name) { return system_property(java, name).value_or(""); };
  std::string dump = fmt::format("{}\nFull thread dump {} ({} {}):\n\n", options::local_time("%F %T"),
                                 property("java.vm.name"), property("java.vm.version"), property("java.vm.info"));
  for (const auto& [id, text] : threads) dump += text + "\n";
  return dump;
}

}  // namespace jfrnative::tooling
