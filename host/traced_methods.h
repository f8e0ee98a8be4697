#pragma once

#include <atomic>
#include <mutex>

#include "jdk/trace_upcalls.h"
#include "jdk/weak_map.h"
#include "recorder/recorder.h"

namespace jfrnative::host {

// The ids of the methods that are or were timed or traced. Each is compiled into the method as the key of its Method
// constant, which is held until the class unloads: a call that began under an old filter may end at any time.
// A class is known by its module and name, since it needs ids before it exists. Thread-safe.
class TracedMethods {
 public:
  explicit TracedMethods(Recorder& recorder) : recorder_(recorder) {}

  // Gives `chosen` their ids, and adds the class's methods that were chosen earlier, with no modification.
  std::vector<jdk::TracedMethod> choose(jdk::Java java, jobject module, const std::string& class_name,
                                        std::span<const classfile::ChosenMethod> chosen);
  // Needs an IdScope.
  void define_constants(Key owner, std::span<const jdk::TracedMethod> methods);
  // Of the classes that have a chosen method now, in any module.
  HashSet<std::string> modified_class_names() const;
  // The ids of timed classes that had unloaded by the previous call, and whose last timings are therefore out.
  std::vector<jlong> drain_unloaded(jdk::Java java);

 private:
  using Methods = std::vector<jdk::TracedMethod>;
  using ClassesByName = HashMap<std::string, Methods>;

  void set_unloaded_aside(jdk::Java java);
  void release(const Methods& methods);

  Recorder& recorder_;
  jdk::WeakMap<ClassesByName> modules_;  // the values are under the lock

  mutable std::mutex mutex_;
  // Keeps the ids above the keys that the pool counts out, and at first within 32 bits for readers that need it.
  jlong next_class_id_ = jlong{1} << (30 - jdk::kMethodIndexBits);
  size_t class_count_ = 0;
  size_t many_classes_ = 0;
  std::vector<Methods> unloaded_;
  std::vector<Methods> unloaded_and_reported_;
};

}  // namespace jfrnative::host
