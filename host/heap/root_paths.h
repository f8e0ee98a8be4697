#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include "host/heap/heap_tags.h"
#include "jdk/java.h"
#include "recorder/clock.h"
#include "support/hash_map.h"

namespace jfrnative::host {

// For some objects, a short chain of strong references from a root of the heap. It takes one walk, in which the VM
// stands still and tags each object that can refer to others.
class RootPaths {
 public:
  // The tags take about 70 bytes of native memory for each.
  static constexpr size_t kMostObjects = 8'000'000;

  using Tag = uint32_t;  // 0 is none
  // How an object was reached.
  struct Link {
    Tag from = 0;        // if it is a root: the thread whose root it is, if any
    uint32_t depth = 0;  // 1 for a root; 0 if it was not reached
    jint index = 0;      // of the field or the array's element
    uint8_t kind = 0;    // a jvmtiHeapReferenceKind
  };

  // The walk ends early at `deadline` or at kMostObjects, and what it has not reached by then has no chain.
  RootPaths(jdk::Java java, std::span<const jweak> objects, const Clock& clock, int64_t deadline);

  bool was_too_large() const { return links_.size() > kMostObjects; }
  Tag tag_of(size_t object) const { return targets_[object]; }
  const Link& link(Tag tag) const { return links_[tag]; }
  // Local references to those that are still alive. Call it once.
  HashMap<uint64_t, jobject> objects(jdk::Java java, const HashSet<uint64_t>& tags) const;

 private:
  struct ClassFacts {
    bool has_no_references = false;
    std::array<jint, 2> weak_fields{-1, -1};
  };

  Tag tag(jobject object);
  void tag_classes(jdk::Java java);
  ClassFacts facts(jlong class_tag) const;
  jint visit(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong class_tag, jlong from_class_tag,
             jlong& tag, const jlong* from_tag);

  HeapTags tags_;
  const Clock& clock_;
  const int64_t deadline_;
  uint64_t visits_ = 0;
  std::vector<Tag> targets_;
  std::vector<ClassFacts> classes_;  // by tag, since they are tagged first
  std::deque<Link> links_{1};        // by tag
};

}  // namespace jfrnative::host
