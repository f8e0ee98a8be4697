#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "jdk/references.h"
#include "support/hash_map.h"

namespace jfrnative::jdk {

struct IdentityHash {
  explicit IdentityHash(Java java)
      : system(java, java.find_class("java/lang/System")),
        method(java.static_method(system.as_class(), "identityHashCode", "(Ljava/lang/Object;)I")) {}

  uint32_t of(Java java, jobject object) const {
    return static_cast<uint32_t>(java.call_static<jint>(system.as_class(), method, object));
  }

  GlobalRef system;
  jmethodID method;
};

// From Java objects, by identity and without keeping them alive, to values. Thread-safe. It never calls the VM under
// its lock, since the VM may suspend a thread in any such call.
template <typename T>
class WeakMap {
 public:
  struct Entry {
    WeakRef object;
    T value;
  };
  using Pointer = std::shared_ptr<Entry>;

  Pointer find(Java java, jobject object) const { return match(java, object, bucket(hash(java, object))); }

  // Threads that race may each call `make`, and all get the same entry. `discard` is given a value that lost.
  template <typename Make, typename Discard>
  Pointer find_or_add(Java java, jobject object, Make make, Discard discard) {
    const uint64_t key = hash(java, object);
    for (Pointer fresh;;) {
      const Bucket seen = bucket(key);
      if (Pointer known = match(java, object, seen)) {
        if (fresh) discard(fresh->value);
        return known;
      }
      if (!fresh) fresh = Pointer(new Entry{WeakRef(java, object), make()});
      const std::lock_guard lock(mutex_);
      if (Bucket& now = buckets_[key]; now == seen) return now.emplace_back(fresh);
    }
  }
  template <typename Make>
  Pointer find_or_add(Java java, jobject object, Make make) {
    return find_or_add(java, object, make, [](const T&) {});
  }

  std::vector<Pointer> entries() const {
    std::vector<Pointer> all;
    const std::lock_guard lock(mutex_);
    for (const auto& [key, bucket] : buckets_) all.append_range(bucket);
    return all;
  }

  // Takes out the entries whose objects were collected. Each is returned to one caller only.
  std::vector<Pointer> remove_collected(Java java) {
    const std::vector<Pointer> all = entries();
    HashSet<Entry*> collected;
    for (const Pointer& entry : all) {
      if (entry->object.was_collected(java)) collected.insert(entry.get());
    }
    std::vector<Pointer> removed;
    if (collected.empty()) return removed;
    const std::lock_guard lock(mutex_);
    for (auto next = buckets_.begin(); next != buckets_.end();) {
      const auto is_collected = [&](const Pointer& entry) { return collected.contains(entry.get()); };
      std::ranges::copy_if(next->second, std::back_inserter(removed), is_collected);
      std::erase_if(next.value(), is_collected);
      next = next->second.empty() ? buckets_.erase(next) : std::next(next);
    }
    return removed;
  }

 private:
  using Bucket = std::vector<Pointer>;

  uint64_t hash(Java java, jobject object) const { return identity_.get(java).of(java, object); }
  Bucket bucket(uint64_t key) const {
    const std::lock_guard lock(mutex_);
    const auto found = buckets_.find(key);
    return found == buckets_.end() ? Bucket() : found->second;
  }
  static Pointer match(Java java, jobject object, const Bucket& bucket) {
    const auto found =
        std::ranges::find_if(bucket, [&](const Pointer& entry) { return entry->object.is(java, object); });
    return found == bucket.end() ? nullptr : *found;
  }

  Lazy<IdentityHash> identity_;
  mutable std::mutex mutex_;
  HashMap<uint64_t, Bucket> buckets_;
};

}  // namespace jfrnative::jdk
