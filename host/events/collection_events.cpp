#include "host/events/collection_events.h"

#include "host/callback.h"

namespace jfrnative::host {

CollectionEvents::CollectionEvents(const EventContext& context)
    : context_(context),
      pauses_(context, this, {.can_generate_garbage_collection_events = 1},
              {.GarbageCollectionStart = on_pause_start, .GarbageCollectionFinish = on_pause_end},
              {JVMTI_EVENT_GARBAGE_COLLECTION_START, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH}) {
  if (jdk::in_native_image) return;  // whose collector calls image/
  writer_.while_enabled([this](jdk::Java java, bool on) { turn(java, on); });
}

void CollectionEvents::turn(jdk::Java java, bool on) {
  std::call_once(opened_, [&] { counted_ = CountedCollections::open(context_, writer_); });
  const bool sees_pauses = pauses_.turn(on);
  if (!sees_pauses || !counted_) return announced_.turn(java, on, sees_pauses);
  if (on) counted_->resume();
}

void CollectionEvents::on_pause_start(jvmtiEnv* jvmti) noexcept {
  auto& self = Subscription::owner<CollectionEvents>(jvmti);
  const int64_t start = self.context_.now();
  or_lose_event([&] {
    if (self.counted_) self.counted_->before_pause();
    self.pause_start_ = start;
  });
}

void CollectionEvents::on_pause_end(jvmtiEnv* jvmti) noexcept {
  auto& self = Subscription::owner<CollectionEvents>(jvmti);
  const int64_t start = std::exchange(self.pause_start_, 0);
  if (start == 0) return;
  const Pause pause{start, self.context_.now() - start};
  or_lose_event([&] { self.counted_ ? self.counted_->after_pause(pause) : self.announced_.add_pause(pause); });
}

}  // namespace jfrnative::host
