#include "host/events/class_events.h"

#include <algorithm>

#include "host/jvmti_calls.h"

namespace jfrnative::host {

using jdk::Java;

// The innermost call of forName or defineClass on this thread, which cannot leave its carrier under a native.
struct ClassEvents::Request {
  int64_t start;
  jdk::GlobalRef name;
  jdk::GlobalRef loader;
  jint defining_depth;  // of the stack in defineClass, where the VM loads the supertypes through `loader`
};
thread_local const ClassEvents::Request* ClassEvents::request_ = nullptr;

ClassEvents::ClassEvents(const EventContext& context)
    : context_(context),
      loads_(context, this, {.can_tag_objects = 1}, {.ClassLoad = on_load}, {JVMTI_EVENT_CLASS_LOAD}) {
  native_owner<ClassEvents> = this;
  context.while_enabled({load_type_.name(), define_type_.name(), unload_type_.name()},
                        [this](Java java, bool on) { turn(java, on); });
  context.while_enabled({load_type_.name()}, [this](Java java, bool on) {
    if (loads_.jvmti() == nullptr) return;
    for_name_.turn(java, on);
    define_class_.turn(java, on);
  });
  context.while_enabled({unload_type_.name()}, [this](Java java, bool on) {
    watches_unloading_ = on && loads_.jvmti() != nullptr;
    find_unloaded(java);  // those that went while nobody recorded
    if (watches_unloading_) for_each_loaded_class(java, [&](jclass type) { watch_for_unloading(java, type); });
  });
}

template <typename Visit>
void ClassEvents::for_each_loaded_class(Java java, Visit visit) const {
  for (jclass type : loaded_classes(java, loads_.jvmti())) {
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

jint ClassEvents::stack_depth() const {
  jint depth = 0;
  loads_.jvmti()->GetFrameCount(nullptr, &depth);
  return depth;
}

template <typename... Args>
jclass ClassEvents::request(const ReboundNative& native, JNIEnv* env, jstring name, jobject loader, Args... args) {
  std::optional<Request> own;
  in_callback(context_.recorder(), env, [&](Java java) {
    own = {context_.now(), {java, name}, {java, loader}, &native == &define_class_ ? stack_depth() : 0};
  });
  const Request* outer = std::exchange(request_, own ? &*own : nullptr);
  jclass result = native.call_original<jclass>(env, args...);
  request_ = outer;
  return result;
}

jclass ClassEvents::for_name(JNIEnv* env, jclass owner, jstring name, jboolean initialize, jobject loader,
                             jclass caller) {
  ClassEvents& self = *native_owner<ClassEvents>;
  return self.request(self.for_name_, env, name, loader, owner, name, initialize, loader, caller);
}

jclass ClassEvents::define_class(JNIEnv* env, jclass owner, jobject loader, jstring name, jbyteArray bytes, jint offset,
                                 jint length, jobject domain, jstring source) {
  ClassEvents& self = *native_owner<ClassEvents>;
  return self.request(self.define_class_, env, name, loader, owner, loader, name, bytes, offset, length, domain,
                      source);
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
  if (request_ != nullptr) {
    std::string wanted = java.text(request_->name.get());
    std::ranges::replace(wanted, '.', '/');
    const bool is_wanted = wanted == entry->value.name;
    if (!is_new && (is_wanted || (request_->defining_depth > 0 && request_->defining_depth == stack_depth()))) {
      initiating = classes.loader_key(java, request_->loader.get());
    }
    if (is_wanted) {
      occurrence = {.start_ticks = request_->start, .duration_ticks = context_.now() - request_->start};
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
  if (loader == nullptr && !signature.text().contains('.')) return;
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
