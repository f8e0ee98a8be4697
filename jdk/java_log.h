#pragma once

#include <map>
#include <mutex>
#include <string>

#include "jdk/references.h"
#include "options/logger.h"

namespace jfrnative::jdk {

// Joins jdk.jfr's log tags to our logger. Thread-safe.
class JavaLog {
 public:
  const options::Logger& logger() const { return logger_; }
  // `java` is absent while the VM has not started.
  void configure(std::optional<Java> java, const options::LogOption& option);

  void subscribe(Java java, jobject log_tag, jint id);
  void log(jint id, jint level, std::string_view message) const;

 private:
  struct Tag {
    std::string names;
    GlobalRef object;
  };

  void show_level(Java java, const Tag& tag) const;

  options::Logger logger_;
  mutable std::mutex mutex_;
  std::map<jint, Tag> tags_;  // never changed or removed once they are in
};

// Logs under jfr+system at the level trace as jdk.jfr would, so that the line reaches the VM's log where it has one.
void trace_through_java(Java java, std::string_view message);

}  // namespace jfrnative::jdk
