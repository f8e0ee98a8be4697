#include "jdk/java_log.h"

#include <algorithm>

#include "jdk/jfr_module.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

// JFR_SYSTEM_SETTING is jfr+system+setting.
std::string tag_names(std::string constant) {
  if (constant == "JFR_START") return "jfr+startup";
  for (char& c : constant) c = c == '_' ? '+' : static_cast<char>(c | 0x20);
  return constant;
}

}  // namespace

void JavaLog::configure(std::optional<Java> java, const options::LogOption& option) {
  logger_.configure(option);
  if (!java) return;
  std::vector<const Tag*> tags;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [id, tag] : tags_) tags.push_back(&tag);
  }
  for (const Tag* tag : tags) show_level(*java, *tag);
}

void JavaLog::show_level(Java java, const Tag& tag) const {
  const LocalFrame frame(java);
  jfieldID level = java.field(java->GetObjectClass(tag.object.get()), "tagSetLevel", "I");
  java->SetIntField(tag.object.get(), level, static_cast<jint>(logger_.level(tag.names)));
}

void JavaLog::subscribe(Java java, jobject log_tag, jint id) {
  Tag tag{tag_names(java.text(java.call(log_tag, "name", "()Ljava/lang/String;"))), GlobalRef(java, log_tag)};
  show_level(java, tag);
  const std::lock_guard lock(mutex_);
  tags_.try_emplace(id, std::move(tag));
}

void JavaLog::log(jint id, jint level, std::string_view message) const {
  using options::LogLevel;
  if (level < static_cast<jint>(LogLevel::kTrace) || level > static_cast<jint>(LogLevel::kError)) {
    throw Error("LogLevel passed is outside valid range");
  }
  std::unique_lock lock(mutex_);
  const auto tag = tags_.find(id);
  if (tag == tags_.end()) throw Error("LogTagSet id is outside valid range");
  lock.unlock();
  logger_.log(tag->second.names, static_cast<LogLevel>(level), message);
}

void trace_through_java(Java java, std::string_view message) {
  const LocalFrame frame(java);
  load_jfr_module(java);
  jobject tag =
      java.static_field(java.find_class("jdk/jfr/internal/LogTag"), "JFR_SYSTEM", "Ljdk/jfr/internal/LogTag;");
  jobject level =
      java.static_field(java.find_class("jdk/jfr/internal/LogLevel"), "TRACE", "Ljdk/jfr/internal/LogLevel;");
  java.call_static<void>("jdk/jfr/internal/Logger", "log",
                         "(Ljdk/jfr/internal/LogTag;Ljdk/jfr/internal/LogLevel;Ljava/lang/String;)V", tag, level,
                         java.new_string(message));
}

}  // namespace jfrnative::jdk
