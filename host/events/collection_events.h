#pragma once

#include "host/events/announced_collections.h"
#include "host/events/counted_collections.h"
#include "host/events/subscription.h"

namespace jfrnative::host {

// GarbageCollection and the events that share its id, from the best source that the VM has.
class CollectionEvents {
 public:
  explicit CollectionEvents(const EventContext& context);

  void settle(jdk::Java java) { announced_.settle(java); }

 private:
  static void JNICALL on_pause_start(jvmtiEnv* jvmti) noexcept;
  static void JNICALL on_pause_end(jvmtiEnv* jvmti) noexcept;
  void turn(jdk::Java java, bool on);

  const EventContext& context_;
  CollectionWriter writer_{context_};
  std::once_flag opened_;
  std::unique_ptr<CountedCollections> counted_;
  AnnouncedCollections announced_{context_, writer_};
  Subscription pauses_;
  int64_t pause_start_ = 0;
};

}  // namespace jfrnative::host
