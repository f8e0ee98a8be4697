#include "host/events/class_events.h"

#include <algorithm>

namespace jfrnative::host {
namespace {

using jdk::Java;

// The innermost call of Class.forName on this thread, which cannot leave its carrier under a native.
struct ClassRequest {
  int64_t start;
  jdk::GlobalRef name;
  jdk::GlobalRef loader;
};
thread_local const ClassRequest* class_request = nullptr;

}  // namespace

ClassEvents::ClassEvents(const EventContext& context)
    : context_(context),
      loads_(context, this, {.can_tag_objects = 1}, {.ClassLoad = on_load}, {JVMTI_EVENT_CLASS_LOAD}) {
  native_owner<ClassEvents> = this;
  context.while_enabled({load_type_.name(), define_type_.name(), unload_type_.name()},
                        [this](Java java, bool on) { turn(java, on); });
  context.while_enabled({load_type_.name()}, [this](Java java, bool on) {
    if (loads_.jvmti() != nullptr) for_name_.turn(java, on);
  });
  context.while_enabled({unload_type_.name()}, [this](Java java, bool on) {
    watches_unloading_ = on && loads_.jvmti() != nullptr;
    find_unloaded(java);  // those that went while nobody recorded
    if (watches_unloading_) for_each_loaded_class(java, [&](jclass type) { watch_for_unloading(java, type); });
  });
}

template <typename Visit>
void ClassEvents::for_each_loaded_class(Java java, Visit visit) const {
  jint count = 0;
  JvmtiMemory<jclass> classes(loads_.jvmti());
  check_jvmti(loads_.jvmti(), loads_.jvmti()->GetLoadedClasses(&count, classes.out()), "list the loaded classes");
  java->EnsureLocalCapacity(count);
  for (jclass type : std::span(classes.get(), count)) {
    const jdk::LocalFrame frame(java);
    jboolean is_array = JNI_FALSE;
    loads_.jvmti()->IsArrayClass(type, &is_array);
    if (!is_array) visit(type);
  }
}

void ClassEvents::turn(Java java, bool on) {
  // Describing a class may load others the first time, and a callback would hide those.
  if (on) context_.host.classes().class_key(java, java.find_class("java/lang/Object"));
  if (loads_.turn(on) && on) for_each_loaded_class(java, [&](jclass type) { mark_seen(type); });
}

bool ClassEvents::mark_seen(jclass type) const {
  jlong tag = 0;
  loads_.jvmti()->GetTag(type, &tag);
  if (tag == 0) loads_.jvmti()->SetTag(type, 1);
  return tag == 0;
}

jobject ClassEvents::loader_of(jclass type) const {
  jobject loader = nullptr;
  loads_.jvmti()->GetClassLoader(type, &loader);
  return loader;
}

jclass ClassEvents::for_name(JNIEnv* env, jclass owner, jstring name, jboolean initialize, jobject loader,
                             jclass caller) {
  ClassEvents& self = *native_owner<ClassEvents>;
  std::optional<ClassRequest> request;
  in_callback(self.context_.recorder(), env, [&](Java java) {
    request = {self.context_.now(), {java, name}, {java, loader}};
  });
  const ClassRequest* outer = std::exchange(class_request, request ? &*request : nullptr);
  jclass result = self.for_name_.call_original<jclass>(env, owner, name, initialize, loader, caller);
  class_request = outer;
  return result;
}

// JVMTI calls when a class is defined, and again for each other loader that gets it by delegation.
void ClassEvents::on_load(jvmtiEnv* jvmti, JNIEnv* env, jthread /*thread*/, jclass type) noexcept {
  auto& self = Subscription::owner<ClassEvents>(jvmti);
  const bool is_new = self.mark_seen(type);
  in_callback(self.context_.recorder(), env, [&](Java java) {
    if (is_new && self.watches_unloading_) self.watch_for_unloading(java, type);
    if (self.load_type_.enabled() || self.define_type_.enabled()) self.emit_load(java, type, is_new);
  });
}

void ClassEvents::emit_load(Java java, jclass type, bool is_new) {
  Classes& classes = context_.host.classes();
  const Classes::Entry entry = classes.entry(java, type);
  const Key key = entry->value.key;
  const Key defining = classes.loader_key(java, loader_of(type));
  if (is_new) context_.recorder().emit(define_type_, {{"definedClass", key}, {"definingClassLoader", defining}});

  Key initiating = is_new ? defining : 0;
  Occurrence occurrence;
  if (class_request != nullptr) {
    std::string wanted = java.text(class_request->name.get());
    std::ranges::replace(wanted, '.', '/');
    if (wanted == entry->value.name) {
      if (!is_new) initiating = classes.loader_key(java, class_request->loader.get());
      occurrence = {.start_ticks = class_request->start, .duration_ticks = context_.now() - class_request->start};
    }
  }
  context_.recorder().emit(
      load_type_, {{"loadedClass", key}, {"definingClassLoader", defining}, {"initiatingClassLoader", initiating}},
      occurrence);
}

void ClassEvents::watch_for_unloading(Java java, jclass type) {
  jobject loader = loader_of(type);
  // Of the boot loader's classes only hidden ones can go, and only they have a dot in their signatures.
  JvmtiMemory<char> signature(loads_.jvmti());
  loads_.jvmti()->GetClassSignature(type, signature.out(), nullptr);
  if (loader == nullptr && signature.text().find('.') == std::string::npos) return;
  Constants& constants = context_.recorder().constants();
  const Type& pool = context_.recorder().schema().core().java_class;
  const auto describe = [&] {
    const Loaded loaded{context_.host.classes().class_key(java, type),
                        context_.host.classes().loader_key(java, loader)};
    constants.use(pool, loaded.type, Constants::Hold::kYes);
    return loaded;
  };
  unloadable_.find_or_add(java, type, describe, [&](const Loaded& lost) { constants.release(pool, lost.type); });
}

void ClassEvents::find_unloaded(Java java) {
  Recorder& recorder = context_.recorder();
  for (const auto& gone : unloadable_.remove_collected(java)) {
    recorder.emit(unload_type_, {{"unloadedClass", gone->value.type}, {"definingClassLoader", gone->value.loader}},
                  {.thread = 0});
    recorder.constants().release(recorder.schema().core().java_class, gone->value.type);
  }
}

}  // namespace jfrnative::host
