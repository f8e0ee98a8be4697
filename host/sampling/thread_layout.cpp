#include "host/sampling/thread_layout.h"

#include <unistd.h>

#include <atomic>

#include "hotspot/vm_facts.h"

namespace jfrnative::host {

ThreadLayout::ThreadLayout(hotspot::Layout& layout, jdk::Java java)
    : address_(java.if_present(java->GetFieldID(java.find_class("java/lang/Thread"), "eetop", "J"))),
      env_(hotspot::find_env_offset(layout, java.env())),
      state_(layout.offset("JavaThread", "_thread_state")),
      in_java_(layout.constant("_thread_in_Java")),
      in_native_(layout.constant("_thread_in_native")),
      os_thread_(layout.offset("JavaThread", "Thread", "_osthread")),
      retired_bytes_(layout.offset("Thread", "_allocated_bytes")),
      buffer_start_(layout.offset("Thread", "_tlab") + layout.offset("ThreadLocalAllocBuffer", "_start")),
      buffer_top_(layout.offset("Thread", "_tlab") + layout.offset("ThreadLocalAllocBuffer", "_top")) {
  // Zero does not export this offset, so it is found from the calling thread's id.
  const hotspot::Offset size = layout.size("OSThread");
  while (layout.complete() && os_id(java.env()) != gettid()) {
    os_id_ += sizeof(pid_t);
    layout.expect(os_id_ < size);
  }
}

std::optional<ThreadLayout> ThreadLayout::find(const hotspot::VmStructs& structs, jdk::Java java) {
  hotspot::Layout layout(structs);
  const ThreadLayout found(layout, java);
  return layout.complete() ? std::optional(found) : std::nullopt;
}

JNIEnv* ThreadLayout::env_of(jdk::Java java, jobject thread) const {
  const auto address = static_cast<hotspot::Address>(java->GetLongField(thread, address_));
  return address == 0 ? nullptr : reinterpret_cast<JNIEnv*>(address + env_);
}

uint64_t ThreadLayout::allocated_bytes(JNIEnv* env) const {
  const auto read = [&](hotspot::Offset offset) {
    return std::atomic_ref(*reinterpret_cast<uint64_t*>(thread(env) + offset)).load(std::memory_order_acquire);
  };
  // A collector may retire the buffer under us. It adds to the count, and then clears the start and the top.
  const uint64_t retired = read(retired_bytes_);
  const uint64_t top = read(buffer_top_);
  const uint64_t start = read(buffer_start_);
  return start != 0 && top > start ? retired + (top - start) : read(retired_bytes_);
}

}  // namespace jfrnative::host
