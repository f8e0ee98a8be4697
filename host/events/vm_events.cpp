#include "host/events/vm_events.h"

#include "host/events/class_events.h"
#include "host/events/collection_events.h"
#include "host/events/compilation_events.h"
#include "host/events/library_events.h"
#include "host/events/monitor_events.h"
#include "host/events/park_events.h"
#include "host/events/redefinition_events.h"
#include "host/events/runtime_events.h"
#include "host/events/thread_events.h"

namespace jfrnative::host {

struct VmEvents::Base {
  const EventContext context;
  Roster roster{context};
};

struct VmEvents::Sources {
  Base& base;
  MonitorEvents monitors{base.context, base.roster};
  ParkEvents parks{base.context};
  ThreadEvents threads{base.context, base.roster};
  CollectionEvents collections{base.context};
  RuntimeEvents runtime{base.context};
  ClassEvents classes{base.context};
  RedefinitionEvents redefinitions{base.context};
  LibraryEvents libraries{base.context};
  CompilationEvents compilations{base.context};
};

VmEvents::VmEvents(JavaVM* vm, JavaHost& host, const hotspot::VmStructs* structs, bool may_use_jvmti)
    : base_(new Base{{vm, host, structs, may_use_jvmti}}) {}

VmEvents::~VmEvents() = default;

void VmEvents::watch_settings() {
  sources_ = new Sources{*base_};
}

void VmEvents::on_thread_start(jdk::Java java, jobject thread) {
  base_->roster.add(java, thread);
  if (Sources* sources = sources_) sources->threads.on_start(java, thread);
}

void VmEvents::on_thread_end(jdk::Java java, jobject thread) {
  if (Sources* sources = sources_) sources->threads.on_end(java, thread);
  base_->roster.remove(base_->context.host.threads().id_of(java, thread));
}

void VmEvents::poll(jdk::Java java) {
  Sources* sources = sources_;
  if (sources == nullptr || !sources->classes.watches_unloading()) return;
  in_callback(base_->context.recorder(), java, [&](jdk::Java) { sources->classes.find_unloaded(java); });
}

void VmEvents::settle(jdk::Java java) {
  Sources* sources = sources_;
  if (sources == nullptr) return;
  in_callback(base_->context.recorder(), java, [&](jdk::Java) {
    sources->collections.settle(java);
    sources->runtime.settle(java);
  });
}

}  // namespace jfrnative::host
