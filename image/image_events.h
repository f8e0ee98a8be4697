#pragma once

#include "host/events/collection_writer.h"
#include "image/image_threads.h"
#include "recorder/throttle.h"

namespace jfrnative::image {

// The events for which the image has hooks. VmEvents.java calls them.
class ImageEvents {
 public:
  // As in VmEvents.java.
  enum class Timed : jint { kMonitorEnter, kMonitorWait, kPark, kSystemGc };
  struct HeapSizes {
    int64_t used;
    int64_t committed;
  };

  ImageEvents(const host::EventContext& context, ImageHost& host, const ImageThreads& threads);

  // These three run while the image allows no safepoint, so they call no JNI and wait for nobody who does.
  bool is_long_enough(Timed kind, int64_t start) const;
  void on_collection(int64_t id, const char* cause, bool is_complete, int64_t start, HeapSizes before, HeapSizes after);
  // False if the next sample of the thread is to stand for these bytes as well.
  bool on_allocation(JNIEnv* env, CodeFrame top, Key thread, jlong type, int64_t bytes);

  void on_monitor_enter(jdk::Java java, int64_t start, jclass type, Key previous_owner);
  void on_monitor_wait(jdk::Java java, int64_t start, jclass type, Key notifier, int64_t timeout_millis,
                       bool timed_out);
  void on_park(jdk::Java java, int64_t start, jclass type, bool is_absolute, int64_t time);
  void on_system_gc(jdk::Java java, int64_t start);
  // Allocating Java code may be in the middle of anything, even of JNI, so samples wait for this.
  void write_allocations(jdk::Java java);

 private:
  struct Allocation {
    int64_t ticks;
    Key thread;
    jlong type;
    int64_t weight;
    std::vector<uint64_t> ips;
  };

  EventType& type_of(Timed kind) const { return *timed_types_[static_cast<jint>(kind)]; }
  template <typename Emit>
  void write(Timed kind, jdk::Java java, int64_t start, Emit emit);

  const host::EventContext context_;
  ImageHost& host_;
  const ImageThreads& threads_;
  const std::array<EventType*, 4> timed_types_{&context_.type("jdk.JavaMonitorEnter"),
                                               &context_.type("jdk.JavaMonitorWait"), &context_.type("jdk.ThreadPark"),
                                               &context_.type("jdk.SystemGC")};
  host::CollectionWriter collections_{context_};

  EventType& allocation_type_ = context_.type("jdk.ObjectAllocationSample");
  Throttle throttle_;
  std::mutex mutex_;
  std::vector<Allocation> allocations_;
};

}  // namespace jfrnative::image
