#pragma once

#include <memory>

#include "host/java_host.h"
#include "hotspot/vm_structs.h"

namespace jfrnative::host {

// The events that the VM's callbacks and the JDK's natives give. Each source is connected only while one of its types
// is enabled. There is one in a process, and it is never destroyed.
class VmEvents {
 public:
  // Calls nothing in the VM. `structs` is null unless the VM is HotSpot.
  VmEvents(JavaVM* vm, JavaHost& host, const hotspot::VmStructs* structs, bool may_use_jvmti);
  ~VmEvents();

  // Once, when jdk.jfr makes its recorder.
  void watch_settings();

  // On the thread itself, after the host has heard of its start and before it hears of its end.
  void on_thread_start(jdk::Java java, jobject thread);
  void on_thread_end(jdk::Java java, jobject thread);
  // Now and then, on a thread of jdk.jfr.
  void poll(jdk::Java java);
  // Before a chunk or a recording ends: writes what has happened and is not yet written.
  void settle(jdk::Java java);

 private:
  struct Base;
  struct Sources;

  const std::unique_ptr<Base> base_;
  std::atomic<Sources*> sources_ = nullptr;
};

}  // namespace jfrnative::host
