#pragma once

#include <condition_variable>
#include <deque>

#include "host/events/collection_writer.h"
#include "hotspot/collectors.h"

namespace jfrnative::host {

// Takes collections from the notifications of java.lang.management, which come later and count in milliseconds.
class AnnouncedCollections {
 public:
  AnnouncedCollections(const EventContext& context, CollectionWriter& writer);

  // Does nothing on a VM without jdk.management. If `has_exact_pauses`, add_pause() will be told of each.
  void turn(jdk::Java java, bool on, bool has_exact_pauses);
  // May be at a safepoint.
  void add_pause(const Pause& pause);
  // Waits, though not for long, until the collections so far have been written.
  void settle(jdk::Java java);

 private:
  static void JNICALL on_collected(JNIEnv* env, jclass glue, jlong address, jstring name, jstring action, jstring cause,
                                   jlong end_millis, jlong millis, jlongArray before, jlongArray after) noexcept;
  void write(const std::string& bean, std::string_view action, Collection collection);
  std::vector<Pause> take_pauses(const Pause& during);

  const EventContext& context_;
  CollectionWriter& writer_;
  const std::optional<hotspot::Collectors> names_;
  jdk::GlobalRef listener_;
  std::atomic<bool> is_on_ = false;
  std::atomic<bool> has_exact_pauses_ = false;
  std::atomic<int64_t> next_id_ = 0;

  std::mutex mutex_;  // nothing calls the VM under it
  std::condition_variable progress_;
  int64_t announced_ = 0;
  std::deque<Pause> pauses_;
};

}  // namespace jfrnative::host
