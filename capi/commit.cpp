// The functions that commit events.
#include "capi/callback_host.h"
#include "capi/event.h"
#include "capi/status.h"
#include "capi/vm_threads.h"

namespace jfrnative::capi {
namespace {

enum Implicit { kStartTime, kDuration, kEventThread, kStackTrace };

// Room for the values of one event. It is not initialised, which would cost more than all the rest.
union ValueBuffer {
  ValueBuffer() {}
  std::array<Value, kImplicitFields.size() + JFRNATIVE_MAX_FIELDS> values;
};

jfrnative_status refuse_value(jfrnative_status status, const Event& event, size_t index, std::string_view fault) {
  const GivenField& field = event.fields[index];
  return fail(status, "the value for {} of {}, a {}, {}", field.name, event.type.name(), field.kind().name, fault);
}

// `refer(index, out)` deals with an object or a method.
template <typename Refer>
[[gnu::always_inline]] inline jfrnative_status convert(const Event& event, const Binding& binding,
                                                       std::span<const jfrnative_value> given, size_t text_room,
                                                       Value* out, Refer refer) {
  for (size_t i = 0; i < given.size(); i++) {
    const jfrnative_value& value = given[i];
    const Binding::Check& check = binding.checks[i];
    const auto kind = static_cast<uint8_t>(value.tag);
    if (kind != check.value_kind) {
      if (kind != JFRNATIVE_VALUE_MISSING) return refuse_value(JFRNATIVE_ERROR_TYPE, event, i, "is of another type");
      out[i] = Value();
    } else if (kind == JFRNATIVE_VALUE_INTEGER) {
      if (value.as.integer < check.least || value.as.integer > check.most) {
        return refuse_value(JFRNATIVE_ERROR_TOO_LARGE, event, i, "is out of range");
      }
      out[i] = check.choices.empty() ? Value(value.as.integer) : check.choices[value.as.integer];
    } else if (kind == JFRNATIVE_VALUE_REAL) {
      out[i] = value.as.real;
    } else if (kind == JFRNATIVE_VALUE_TEXT) {
      const size_t size = value.tag >> 8;
      if (value.as.pointer == nullptr) return refuse_value(JFRNATIVE_ERROR_NULL, event, i, "has a size and no text");
      if (size > text_room) return refuse_value(JFRNATIVE_ERROR_TOO_LARGE, event, i, "makes the event's text too long");
      text_room -= size;
      out[i] = std::string_view(static_cast<const char*>(value.as.pointer), size);
    } else if (const jfrnative_status status = refer(i, out[i]); status != JFRNATIVE_OK) {
      return status;
    }
  }
  return JFRNATIVE_OK;
}

[[gnu::always_inline]] inline jfrnative_status check_call(const jfrnative_event* event, const jfrnative_value* values,
                                                          size_t count) {
  if (event == nullptr) return fail(JFRNATIVE_ERROR_NULL, "event is null");
  if (values == nullptr && count != 0) return fail(JFRNATIVE_ERROR_NULL, "values is null");
  const Event& known = Event::of(event);
  if (count == known.fields.size()) return JFRNATIVE_OK;
  return fail(JFRNATIVE_ERROR_ARGUMENT, "{} takes {} values, not {}", known.type.name(), known.fields.size(), count);
}

// Makes `status` the result, and returns false, if the event is not to be written.
[[gnu::always_inline]] inline bool set_times(const Event& event, const Binding& binding, int64_t start, int64_t end,
                                             Value* out, jfrnative_status& status) {
  if (end == 0 && (start == 0 || binding.has_duration)) end = event.recorder.clock().now();
  if (end == 0) end = start;
  if (start == 0) start = end;
  if (start < 0 || end < start) {
    status = fail(JFRNATIVE_ERROR_ARGUMENT, "{} cannot last from {} to {}", event.type.name(), start, end);
    return false;
  }
  out[kStartTime] = start;
  out[kDuration] = end - start;
  return !binding.has_duration || end - start >= event.type.threshold_ticks();
}

// Without JNI. The state's key comes first, since it follows virtual threads. False if the thread is excluded.
[[gnu::always_inline]] inline bool set_known_thread(const Event& event, const Binding& binding, Value* out) {
  const ThreadState* state = binding.has_thread ? event.recorder.threads().current_if_known() : nullptr;
  const Key key = state == nullptr ? 0 : state->key.load(std::memory_order_relaxed);
  out[kEventThread] = key != 0 ? key : VmThreads::current_key();
  out[kStackTrace] = 0;
  return state == nullptr || !state->excluded.load(std::memory_order_relaxed);
}

[[gnu::always_inline]] inline jfrnative_status write_event(const Event& event, const Binding& binding,
                                                           const Value* values, size_t count, MayWait may_wait) {
  if (event.recorder.commit(binding.encoder, {values, kImplicitFields.size() + count}, may_wait)) return JFRNATIVE_OK;
  return fail(JFRNATIVE_ERROR_DROPPED, "no buffer was free for {}", event.type.name());
}

jfrnative_status resolve_reference(JNIEnv* env, const Event& event, size_t index, const jfrnative_value& given,
                                   Value& out) {
  if (env == nullptr) return refuse_value(JFRNATIVE_ERROR_NULL, event, index, "needs a JNIEnv");
  const jdk::Java java(env);
  host::JavaHost& host = *runtime().host;
  const jfrnative_field_type type = event.fields[index].type;
  if (type == JFRNATIVE_METHOD) {
    auto* callbacks = dynamic_cast<CallbackHost*>(&host);
    if (callbacks == nullptr || callbacks->callbacks().describe_method == nullptr) {
      return refuse_value(JFRNATIVE_ERROR_NULL, event, index, "needs the callback describe_method");
    }
    out = callbacks->method_key(java, given.as.pointer);
    return JFRNATIVE_OK;
  }
  const jdk::LocalFrame frame(java);
  jobject object = java->NewLocalRef(static_cast<jobject>(const_cast<void*>(given.as.pointer)));
  const char* expected = type == JFRNATIVE_CLASS    ? "java/lang/Class"
                         : type == JFRNATIVE_THREAD ? "java/lang/Thread"
                                                    : "java/lang/ClassLoader";
  if (object != nullptr && !java->IsInstanceOf(object, java.find_class(expected))) {
    return refuse_value(JFRNATIVE_ERROR_TYPE, event, index, "is an object of another class");
  }
  out = type == JFRNATIVE_CLASS    ? host.classes().class_key(java, static_cast<jclass>(object))
        : type == JFRNATIVE_THREAD ? host.threads().key(java, object)
                                   : host.classes().loader_key(java, object);
  return JFRNATIVE_OK;
}

jfrnative_status commit_blocking(JNIEnv* env, const Event& event, const Binding& binding,
                                 std::span<const jfrnative_value> given, Value* out) {
  Recorder& recorder = event.recorder;
  ThreadState& thread = recorder.threads().current();
  // If the recorder's own call into Java has caused the event, another such call could do so again, without end.
  const bool may_ask_vm = env != nullptr && thread.scope_epoch.load(std::memory_order_relaxed) == 0;
  const IdScope scope(recorder.threads(), thread);
  const jfrnative_status status =
      convert(event, binding, given, JFRNATIVE_MAX_TEXT_BLOCKING, out + kImplicitFields.size(),
              [&](size_t index, Value& key) { return resolve_reference(env, event, index, given[index], key); });
  if (status != JFRNATIVE_OK) return status;
  host::JavaHost& host = *runtime().host;
  if (may_ask_vm && binding.has_thread) host.identify(thread);
  if (!set_known_thread(event, binding, out)) return JFRNATIVE_OK;
  if (may_ask_vm && binding.has_stack && event.type.wants_stack()) {
    out[kStackTrace] = recorder.stacks().current(host, thread, 0);
  }
  return write_event(event, binding, out, given.size(), MayWait::kYes);
}

}  // namespace
}  // namespace jfrnative::capi

using namespace jfrnative::capi;

int64_t jfrnative_now() {
  const jfrnative::jni::Runtime* home = jfrnative::jni::Runtime::instance();
  return home == nullptr ? 0 : home->recorder.clock().now();
}

jfrnative_status jfrnative_commit(const jfrnative_event* event, int64_t start, int64_t end,
                                  const jfrnative_value* values, size_t count) {
  jfrnative_status status = check_call(event, values, count);
  if (status != JFRNATIVE_OK) return status;
  const Event& known = Event::of(event);
  const Binding* binding = known.binding_if_enabled();
  ValueBuffer buffer;
  jfrnative::Value* out = buffer.values.data();
  if (binding == nullptr || !set_times(known, *binding, start, end, out, status)) return status;
  status = convert(known, *binding, {values, count}, JFRNATIVE_MAX_TEXT, out + kImplicitFields.size(),
                   [&](size_t index, jfrnative::Value&) {
                     return refuse_value(JFRNATIVE_ERROR_TYPE, known, index, "needs jfrnative_commit_blocking");
                   });
  if (status != JFRNATIVE_OK || !set_known_thread(known, *binding, out)) return status;
  return write_event(known, *binding, out, count, jfrnative::MayWait::kNo);
}

jfrnative_status jfrnative_commit_blocking(JNIEnv* env, const jfrnative_event* event, int64_t start, int64_t end,
                                           const jfrnative_value* values, size_t count) {
  jfrnative_status status = check_call(event, values, count);
  if (status != JFRNATIVE_OK) return status;
  const Event& known = Event::of(event);
  const Binding* binding = known.binding_if_enabled();
  ValueBuffer buffer;
  if (binding == nullptr || !set_times(known, *binding, start, end, buffer.values.data(), status)) return status;
  return guarded(env, [&] { return commit_blocking(env, known, *binding, {values, count}, buffer.values.data()); });
}
