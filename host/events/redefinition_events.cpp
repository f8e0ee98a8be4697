#include "host/events/redefinition_events.h"

namespace jfrnative::host {

using jdk::Java;

RedefinitionEvents::RedefinitionEvents(const EventContext& context) : context_(context) {
  native_owner<RedefinitionEvents> = this;
  context.while_enabled({retransform_type_.name(), redefine_type_.name(), class_type_.name()},
                        [this](Java java, bool on) {
                          retransform_.turn(java, on);
                          redefine_.turn(java, on);
                        });
}

void RedefinitionEvents::retransform(JNIEnv* env, jobject instrumentation, jlong agent, jobjectArray classes) {
  RedefinitionEvents& self = *native_owner<RedefinitionEvents>;
  const int64_t start = self.context_.now();
  self.retransform_.call_original(env, instrumentation, agent, classes);
  self.emit(env, self.retransform_type_, start, classes);
}

void RedefinitionEvents::redefine(JNIEnv* env, jobject instrumentation, jlong agent, jobjectArray definitions) {
  RedefinitionEvents& self = *native_owner<RedefinitionEvents>;
  const int64_t start = self.context_.now();
  self.redefine_.call_original(env, instrumentation, agent, definitions);
  self.emit(env, self.redefine_type_, start, definitions);
}

void RedefinitionEvents::emit(JNIEnv* env, EventType& type, int64_t start, jobjectArray changed) {
  if (env->ExceptionCheck()) return;
  const Occurrence occurrence{.start_ticks = start, .duration_ticks = context_.now() - start};
  in_callback(context_.recorder(), env, [&](Java java) {
    const int64_t id = ++last_id_;
    const jsize count = java->GetArrayLength(changed);
    for (jsize index = 0; index < count && class_type_.enabled(); index++) {
      const jdk::LocalFrame frame(java);
      jobject element = java->GetObjectArrayElement(changed, index);
      auto* redefined = static_cast<jclass>(
          &type == &redefine_type_ ? java.object_field(element, "mClass", "Ljava/lang/Class;") : element);
      jfieldID changes = java.field(java->GetObjectClass(redefined), "classRedefinedCount", "I");
      context_.recorder().emit(class_type_, {{"redefinedClass", context_.host.classes().class_key(java, redefined)},
                                             {"classModificationCount", java->GetIntField(redefined, changes)},
                                             {"redefinitionId", id}});
    }
    context_.recorder().emit(type, {{"classCount", count}, {"redefinitionId", id}}, occurrence);
  });
}

}  // namespace jfrnative::host
