#include "host/jni_host.h"

#include <algorithm>
#include <array>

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
  std::array<uint64_t, 2> sites{};
  stack.sites(java, sites);
}

void JniHost::on_redefinition() {
  const std::lock_guard lock(mutex_);
  redefinitions_++;
  for (const auto& [owner, methods] : methods_) {
    for (const auto& [signature, method] : methods) method->sites.clear();
  }
  sites_.clear();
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
    method = std::make_unique<Method>(Method{{key, owner.name, name}, (modifiers & classfile::kNative) != 0});
  }
  return *method;
}

Frame JniHost::decode_frame(jdk::Java java, jobject frame, uint64_t site, uint64_t redefinitions) {
  Method& method = method_of(java, frame);
  const jdk::CallStack& stack = call_stack_.get(java);
  const Frame decoded = method.is_native ? Frame{&method.info, -1, 0, FrameType::kNative}
                                         : Frame{&method.info, std::max(stack.line(java, frame), -1),
                                                 std::max(stack.bytecode_index(java, frame), 0), frame_type_};
  const std::lock_guard lock(mutex_);
  if (redefinitions == redefinitions_ && sites_.emplace(site, decoded).second) method.sites.push_back(site);
  return decoded;
}

bool JniHost::recall(uint64_t site, std::vector<Frame>& frames) {
  const std::lock_guard lock(mutex_);
  const auto known = sites_.find(site);
  if (known != sites_.end()) frames.push_back(known->second);
  return known != sites_.end();
}

// A thread may be out of stack or of heap. The program did not ask for the walk, so the event goes without a stack.
size_t JniHost::fingerprint_stack(ThreadState& /*thread*/, std::span<uint64_t> words, int max_frames) {
  const std::optional<jdk::Java> java = this->java();
  if (!java || (*java)->ExceptionCheck()) return 0;
  try {
    words[0] = redefinitions_;
    return 1 + call_stack_.get(*java).sites(*java, words.subspan(1, max_frames));
  } catch (const jdk::JavaException&) {
    (*java)->ExceptionClear();
    return 0;
  }
}

bool JniHost::decode_stack(ThreadState& /*thread*/, std::span<const uint64_t> fingerprint, int max_frames,
                           std::vector<Frame>& frames) {
  if (fingerprint.empty()) return false;
  const jdk::Java java = this->java().value();
  try {
    const jdk::LocalFrame locals(java);
    jobjectArray walked = nullptr;  // again, if a site is new
    for (const uint64_t site : fingerprint.subspan(1)) {
      if (recall(site, frames)) continue;
      if (walked == nullptr) walked = call_stack_.get(java).top(java, max_frames);
      const jdk::LocalFrame frame_locals(java);
      jobject frame = java.checked(java->GetObjectArrayElement(walked, static_cast<jsize>(frames.size())));
      frames.push_back(decode_frame(java, frame, site, fingerprint[0]));
    }
    return true;
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();
    frames.clear();
    return false;
  }
}

void JniHost::on_unloaded(const std::vector<Classes::Entry>& unloaded) {
  const std::lock_guard lock(mutex_);
  for (const Classes::Entry& entry : unloaded) {
    for (const auto& [signature, method] : methods_[entry->value.key]) {
      recorder().constants().release(recorder().schema().core().method, method->info.key);
      for (const uint64_t site : method->sites) sites_.erase(site);
    }
    methods_.erase(entry->value.key);
  }
}

}  // namespace jfrnative::host
