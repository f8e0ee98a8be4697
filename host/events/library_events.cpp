#include "host/events/library_events.h"

namespace jfrnative::host {

using jdk::Java;

LibraryEvents::LibraryEvents(const EventContext& context) : context_(context) {
  native_owner<LibraryEvents> = this;
  context.while_enabled({load_type_.name()}, [this](Java java, bool on) { load_.turn(java, on); });
  context.while_enabled({unload_type_.name()}, [this](Java java, bool on) { unload_.turn(java, on); });
}

jboolean LibraryEvents::load(JNIEnv* env, jclass owner, jobject library, jstring name, jboolean is_built_in,
                             jboolean throws) {
  LibraryEvents& self = *native_owner<LibraryEvents>;
  const int64_t start = self.context_.now();
  const auto loaded = self.load_.call_original<jboolean>(env, owner, library, name, is_built_in, throws);
  jthrowable failure = env->ExceptionOccurred();
  self.context_.if_long_enough(self.load_type_, env, start, [&](Java java, const Occurrence& occurrence) {
    jobject message = failure == nullptr ? nullptr : java.call(failure, "getMessage", "()Ljava/lang/String;");
    self.context_.recorder().emit(self.load_type_,
                                  {{"name", java.text(name)},
                                   {"success", loaded && failure == nullptr},
                                   {"errorMessage", java.optional_text(message)}},
                                  occurrence);
  });
  return loaded;
}

void LibraryEvents::unload(JNIEnv* env, jclass owner, jstring name, jboolean is_built_in, jlong handle) {
  LibraryEvents& self = *native_owner<LibraryEvents>;
  const int64_t start = self.context_.now();
  self.unload_.call_original(env, owner, name, is_built_in, handle);
  const bool failed = env->ExceptionCheck();
  self.context_.if_long_enough(self.unload_type_, env, start, [&](Java java, const Occurrence& occurrence) {
    self.context_.recorder().emit(self.unload_type_, {{"name", java.text(name)}, {"success", !failed}}, occurrence);
  });
}

}  // namespace jfrnative::host
