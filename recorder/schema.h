#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>

#include "recorder/descriptor.h"
#include "recorder/type.h"
#include "support/hash_map.h"

namespace jfrnative {

// The types that the recorder itself writes.
struct CoreTypes {
  const Type& string;
  const Type& symbol;
  const Type& thread;
  const Type& thread_group;
  const Type& java_class;
  const Type& class_loader;
  const Type& package;
  const Type& module;
  const Type& method;
  const Type& stack_trace;
  const Type& stack_frame;
  const Type& frame_type;
  const Type* chunk_header;  // null before streaming
};

// The metadata that jdk.jfr has stored, and the layouts of its types. Thread-safe.
//
// Java stores its metadata only now and then, and drops a type from it when the type is unregistered. Events may be in
// the buffers before and after that, so such types are kept as strays, and are added to a chunk that has their events.
class Schema {
 public:
  struct Metadata {
    uint64_t id = 0;
    std::shared_ptr<const Bytes> descriptor;
  };

  // The default is far from HotSpot's ids, which tells the two recorders' files apart.
  explicit Schema(uint64_t first_metadata_id = 1'000'000) : last_metadata_id_(first_metadata_id - 1) {}

  // These throw an Error if the descriptor is damaged.
  void store(ByteView descriptor);
  void add_stray(ByteView descriptor_of_one_type);

  // Its class is unloaded, so no new event has this type.
  void release(uint64_t id);
  // Those that are released and that Java has dropped.
  HashSet<uint64_t> released_types() const;
  // Frees such types. Only the thread that calls this may have looked them up by id.
  void forget(const HashSet<uint64_t>& ids);

  bool is_stored() const { return core_.load(std::memory_order_acquire) != nullptr; }
  // Throws an Error before the first store().
  const CoreTypes& core() const;
  const Type* find(uint64_t id) const;
  // Among the types that the JDK defines for the VM.
  const Type* find(std::string_view name) const;

  // For a chunk that has events of these types. The id changes whenever the descriptor does.
  Metadata metadata_for(std::span<const uint64_t> event_types);
  // What store() and add_stray() need to rebuild this schema, under the keys of the journal's log.
  std::vector<std::pair<uint64_t, std::shared_ptr<const Bytes>>> descriptors() const;

 private:
  void learn(std::vector<Descriptor::Element>& elements);
  void find_core_types();
  Bytes with_strays(std::span<const uint64_t> strays) const;

  mutable std::mutex mutex_;
  HashMap<uint64_t, std::unique_ptr<Type>> types_;
  HashMap<std::string_view, const Type*> by_name_;
  std::vector<std::unique_ptr<Type>> array_elements_;
  HashMap<uint64_t, std::shared_ptr<const Bytes>> strays_;
  HashSet<uint64_t> stored_ids_;
  HashSet<uint64_t> released_;
  mutable HashSet<uint64_t> found_by_name_;  // these are kept, since the finder keeps the pointer
  Metadata stored_;
  Metadata extended_;
  std::vector<uint64_t> extended_by_;
  uint64_t last_metadata_id_;
  std::unique_ptr<CoreTypes> core_types_;
  std::atomic<const CoreTypes*> core_ = nullptr;
};

}  // namespace jfrnative
