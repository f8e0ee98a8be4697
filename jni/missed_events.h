#pragma once

#include <mutex>
#include <string>

#include "jdk/java.h"
#include "support/hash_map.h"

namespace jfrnative::jni {

// Tells the user of event classes that loaded without being rewritten, and what to do about it. Thread-safe.
class MissedEvents {
 public:
  // Once for each name.
  void report(std::string_view class_name);
  // The same, for a class that we saw and could not rewrite.
  void report_failure(std::string_view class_name, std::string_view cause);
  // For when jdk.jfr.Event or jdk.jfr.internal.JVM was missed, and with it everything. No other warning follows.
  void report_late_load(bool vm_has_recorder);
  // The program's classes pass through no hook at all, which changes the remedy.
  void expect_no_hook();

 private:
  std::mutex mutex_;
  HashSet<std::string> reported_;
  bool reported_all_ = false;
  bool has_hook_ = true;
};

// Defines the class through which jdk.jfr.Event and the JDK's list of events report to MissedEvents.
void define_missed_events_glue(jdk::Java java);
// Makes that list leave out the classes that were missed, and the count of exceptions that nothing counts. Empty for
// any other class.
std::optional<Bytes> rewrite_jdk_event_list(std::string_view name, ByteView class_file, bool can_retransform);

}  // namespace jfrnative::jni
