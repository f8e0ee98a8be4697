#pragma once

#include <memory>
#include <optional>

#include "host/heap/class_fields.h"
#include "host/heap/root_paths.h"
#include "host/java_host.h"

namespace jfrnative::host {

// Makes the constants by which OldObjectSample describes an object and the chain that keeps it alive. It lasts for one
// batch of events, within an IdScope and a frame of local references.
class ObjectConstants {
 public:
  struct Described {
    Key object = 0;
    Key root = 0;
    std::optional<jsize> array_elements;
  };

  ObjectConstants(jdk::Java java, jvmtiEnv* jvmti, JavaHost& host, bool is_hotspot);

  // Without this, or if it fails, objects are described without their chains.
  void find_paths(std::span<const jweak> objects, int64_t deadline);
  // `index` is the object's among those of find_paths. Empty if it has been collected.
  std::optional<Described> describe(size_t index, jweak weak);

 private:
  using Tag = RootPaths::Tag;
  struct Step {
    Tag tag;
    Tag link_of;  // the object whose link leads to the step before
    int skipped;  // objects between the two
  };

  std::vector<Step> chain_to(Tag tag) const;
  void describe_chain(std::span<const Step> chain, Described& described);
  Key object_key(jobject object, Key referrer);
  Key reference_key(const Step& step, jobject from, Key from_key);
  Key root_key(const RootPaths::Link& link);
  std::optional<std::string> description(jobject object, jclass type);
  const ClassFields& fields_of(jclass type);
  const Type& pool(std::string_view name) const;

  jdk::Java java_;
  jvmtiEnv* jvmti_;
  JavaHost& host_;
  Constants& constants_;
  const bool is_hotspot_;
  jclass class_class_, thread_class_, group_class_;
  std::vector<std::vector<Step>> chains_;  // each from its root
  std::unique_ptr<RootPaths> paths_;
  HashMap<uint64_t, jobject> objects_;  // by tag
  HashMap<uint64_t, Key> shared_keys_;  // by tag, of the objects before any gap in their chain
  HashMap<Key, std::unique_ptr<ClassFields>> fields_;
};

}  // namespace jfrnative::host
