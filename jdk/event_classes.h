#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "jdk/weak_map.h"
#include "support/log.h"

namespace jfrnative::jdk {

// The static field in which jdk.jfr keeps an event class's handler or, from JDK 21, its configuration.
struct StateField {
  static constexpr const char* kUntyped = "Ljava/lang/Object;";  // where the class cannot see jdk.jfr

  explicit StateField(Java java);

  const char* name;
  const char* descriptor;
};

// What is known of event classes: from before they are defined, by loader and name, and once Java has registered them.
// No class is kept from being unloaded. Thread-safe.
class EventClasses {
 public:
  // Set down by the rewriter.
  struct Definition {
    WeakRef loader;  // by define()
    jlong type_id = 0;
    std::optional<bool> registered;  // the nearest @Registered
    bool has_members = false;
    bool is_excluded = false;  // it declares a method that we would add
    bool is_instrumented = false;
  };

  jlong new_type_id() { return next_type_id_++; }
  void define(Java java, std::string_view name, jobject loader, std::shared_ptr<Definition> definition);
  // For a class that the boot loader turned out to have already.
  void forget_boot_definition(std::string_view name);
  bool has_name(std::string_view name) const;
  std::shared_ptr<const Definition> definition(Java java, std::string_view name, jobject loader) const;
  std::shared_ptr<const Definition> definition(Java java, jclass type) const;
  const StateField& state_field(Java java) const { return state_field_.get(java); }

  // For any class.
  jlong type_id(Java java, jclass type);
  jobject state(Java java, jclass type) const;
  // False if the class has not the members that it needs, so that its events cannot be recorded.
  bool set_state(Java java, jclass type, jobject state, jlong type_id);
  bool lacks_members(Java java, jclass type) const;
  // A java.util.List of those that have a state.
  jobject list(Java java) const;
  // Forgets the classes that were unloaded, and returns how many with a state there have been.
  jlong count_unloaded(Java java, const std::function<void(jlong type_id)>& on_unloaded);

 private:
  struct State {
    jfieldID field;
    GlobalRef stand_in;  // for a class without the field
    jlong type_id;
  };
  // A name and its loader's identity hash, since thousands of loaders may each define the name. Only the boot
  // loader has 0.
  using Place = std::pair<std::string, uint32_t>;
  static constexpr size_t kLeastPurged = 256;

  Place place(Java java, std::string_view name, jobject loader) const;
  jfieldID find_state_field(Java java, jclass type) const;
  void forget_unloaded_definitions(Java java);

  Lazy<StateField> state_field_;
  Lazy<IdentityHash> identity_;
  std::atomic<jlong> next_type_id_ = 500;  // jdk.jfr takes lower ids for the VM's own types
  WeakMap<jlong> type_ids_;
  WeakMap<State> states_;
  std::atomic<jlong> unloaded_ = 0;

  mutable std::mutex mutex_;
  std::multimap<Place, std::shared_ptr<const Definition>> definitions_;
  size_t purge_at_ = kLeastPurged;
};

}  // namespace jfrnative::jdk
