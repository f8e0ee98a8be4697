#include "host/jni_host.h"

#include <algorithm>

#include "classfile/class_file.h"

namespace jfrnative::host {

void JniHost::look_up_ids(jdk::Java java) {
  JavaHost::look_up_ids(java);
  const jdk::LocalFrame locals(java);
  if (java.property("java.vm.info").value_or("").starts_with("interpreted mode")) frame_type_ = FrameType::kInterpreted;
  // A first walk initialises classes, which must not happen in the middle of an event.
  const jdk::CallStack& stack = call_stack_.get(java);
  jobjectArray frames = stack.top(java, 1);
  if (java->GetArrayLength(frames) == 0) return;
  jobject frame = java->GetObjectArrayElement(frames, 0);
  stack.signature(java, frame);
  stack.line(java, frame);
}

void JniHost::on_redefinition() {
  const std::lock_guard lock(mutex_);
  for (const auto& [owner, methods] : methods_) {
    for (const auto& [signature, method] : methods) method->lines.clear();
  }
}

JniHost::Method& JniHost::method_of(jdk::Java java, jobject frame) {
  const jdk::CallStack& stack = call_stack_.get(java);
  const auto [name, descriptor] = stack.signature(java, frame);
  // Its class is on this thread's stack, and so stays loaded.
  return intern_method(java, stack.declaring_class(java, frame), name, descriptor, stack.modifiers(java, frame), false);
}

JniHost::Method& JniHost::intern_method(jdk::Java java, jclass type, const std::string& name,
                                        const std::string& descriptor, jint modifiers, bool is_hidden) {
  const Classes::Entry entry = classes().entry(java, type);
  const ClassInfo& owner = entry->value;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Method>& method = methods_[owner.key][name + '.' + descriptor];
  if (!method) {
    const Key key = recorder().constants().intern(recorder().schema().core().method,
                                                  {{"type", owner.key},
                                                   {"name", name},
                                                   {"descriptor", descriptor},
                                                   {"modifiers", modifiers},
                                                   {"hidden", is_hidden || owner.has_only_hidden_methods()}},
                                                  Constants::Hold::kYes);
    method.reset(new Method{{key, owner.name, name}, (modifiers & classfile::kNative) != 0});
  }
  return *method;
}

Frame JniHost::decode_frame(jdk::Java java, jobject frame) {
  Method& method = method_of(java, frame);
  if (method.is_native) return {&method.info, -1, 0, FrameType::kNative};
  const jdk::CallStack& stack = call_stack_.get(java);
  const int32_t index = std::max(stack.bytecode_index(java, frame), 0);
  std::unique_lock lock(mutex_);
  if (!method.lines.contains(index)) {
    lock.unlock();
    const int32_t line = std::max(stack.line(java, frame), -1);
    lock.lock();
    method.lines[index] = line;
  }
  return {&method.info, method.lines[index], index, frame_type_};
}

bool JniHost::decode_stack(ThreadState& /*thread*/, std::span<const uint64_t> /*fingerprint*/, int max_frames,
                           std::vector<Frame>& frames) {
  const std::optional<jdk::Java> java = this->java();
  if (!java || (*java)->ExceptionCheck()) return false;
  try {
    const jdk::LocalFrame locals(*java);
    jobjectArray walked = call_stack_.get(*java).top(*java, max_frames);
    for (jsize i = 0, count = (*java)->GetArrayLength(walked); i < count; i++) {
      const jdk::LocalFrame frame_locals(*java);
      frames.push_back(decode_frame(*java, (*java)->GetObjectArrayElement(walked, i)));
    }
  } catch (const jdk::JavaException&) {
    // The thread is out of stack or of heap. The program did not ask for the walk, so the event goes without a stack.
    (*java)->ExceptionClear();
    frames.clear();
  }
  return false;
}

void JniHost::on_unloaded(const std::vector<Classes::Entry>& unloaded) {
  const std::lock_guard lock(mutex_);
  for (const Classes::Entry& entry : unloaded) {
    for (const auto& [signature, method] : methods_[entry->value.key]) {
      recorder().constants().release(recorder().schema().core().method, method->info.key);
    }
    methods_.erase(entry->value.key);
  }
}

}  // namespace jfrnative::host
