#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "jdk/weak_map.h"
#include "recorder/recorder.h"

namespace jfrnative::host {

struct ClassInfo {
  Key key = 0;
  std::string name;  // with slashes
  bool is_hidden = false;

  // No standard interface shows @Hidden. These are the classes in which the JDK puts it on every method.
  bool has_only_hidden_methods() const {
    return is_hidden || (name.starts_with("java/lang/invoke/") && name.ends_with("$Holder"));
  }
};

// Gives classes, loaders and modules their constants, by plain Java calls, and holds each until it is unloaded.
// Thread-safe. Whatever makes a key needs an IdScope.
class Classes {
 public:
  using Entry = jdk::WeakMap<ClassInfo>::Pointer;
  struct Facts {
    std::string name;
    jint modifiers;
    bool is_hidden;
  };
  using AskVm = std::function<std::optional<Facts>(jdk::Java, jclass)>;

  explicit Classes(Recorder& recorder) : recorder_(recorder) {}

  // For a VM that can tell, before anything records.
  void ask_first(AskVm ask) { ask_vm_ = std::move(ask); }
  void look_up_ids(jdk::Java java) const { ids_.get(java); }

  Entry entry(jdk::Java java, jclass type);
  Key class_key(jdk::Java java, jclass type) { return type == nullptr ? 0 : entry(java, type)->value.key; }
  // Null is the boot loader.
  Key loader_key(jdk::Java java, jobject loader);
  Key module_key(jdk::Java java, jobject module);
  // `name` has dots.
  Key package_key(jdk::Java java, jobject module, jstring name);

  // Returns the classes that have gone since the last call.
  std::vector<Entry> release_unloaded(jdk::Java java);

 private:
  struct Ids {
    explicit Ids(jdk::Java java);

    jmethodID modifiers, loader, module, package_name, is_primitive, component_type, is_exported;
    jmethodID is_hidden;  // from JDK 15
  };

  ClassInfo describe(jdk::Java java, jclass type);
  Key package_of(jdk::Java java, jclass type);
  Key describe_module(jdk::Java java, jobject module);
  template <typename Make>
  Key held_key(jdk::Java java, jdk::WeakMap<Key>& map, const Type& pool, jobject object, Make make);

  Recorder& recorder_;
  jdk::Lazy<Ids> ids_;
  AskVm ask_vm_;
  jdk::WeakMap<ClassInfo> classes_;
  jdk::WeakMap<Key> loaders_;
  jdk::WeakMap<Key> modules_;
};

}  // namespace jfrnative::host
