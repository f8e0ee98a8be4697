#include "capi/callback_host.h"

#include <algorithm>
#include <cstring>

#include "host/sampling/jvmti_stacks.h"

namespace jfrnative::capi {
namespace {

// The fingerprint is the epoch of the method ids, then the VM's frames as they are.
constexpr size_t kWordsPerVmFrame = sizeof(jfrnative_frame) / sizeof(uint64_t);
static_assert(sizeof(jfrnative_frame) == 16, "a frame must have no padding, and fit the room that Stacks gives it");

std::string name_in(const char (&buffer)[JFRNATIVE_MAX_NAME]) {
  return {buffer, strnlen(buffer, sizeof buffer)};
}

template <typename Info, typename Subject>
std::optional<Info> ask(jboolean (*callback)(void*, JNIEnv*, Subject, Info*), void* context, jdk::Java java,
                        Subject subject) {
  Info info{.size = sizeof(Info)};
  return java.checked(callback(context, java.env(), subject, &info)) ? std::optional(info) : std::nullopt;
}

}  // namespace

CallbackHost::CallbackHost(JavaVM* vm, Recorder& recorder, const jfrnative_callbacks& callbacks)
    : JniHost(vm, recorder), callbacks_(callbacks) {
  if (callbacks.describe_class != nullptr) {
    classes().ask_first([this](jdk::Java java, jclass type) -> std::optional<host::Classes::Facts> {
      const auto info = ask(callbacks_.describe_class, callbacks_.context, java, type);
      if (!info) return std::nullopt;
      return host::Classes::Facts{name_in(info->name), info->modifiers, info->is_hidden != JNI_FALSE};
    });
  }
  if (callbacks.describe_thread != nullptr) {
    threads().ask_first([this](jdk::Java java, jobject thread) -> std::optional<host::JavaThreads::OsFacts> {
      const auto info = ask(callbacks_.describe_thread, callbacks_.context, java, thread);
      if (!info) return std::nullopt;
      return host::JavaThreads::OsFacts{name_in(info->os_name), info->os_id};
    });
  }
}

const MethodInfo* CallbackHost::find_method(jdk::Java java, jfrnative_method_id id, MethodInfo* copy) {
  const auto found = [&](const MethodInfo* method) {
    if (copy != nullptr) *copy = *method;
    return method;
  };
  std::unique_lock lock(ids_mutex_);
  const uint64_t epoch = epoch_.load(std::memory_order_acquire);
  if (std::exchange(epoch_of_ids_, epoch) != epoch) by_id_.clear();
  if (const auto known = by_id_.find(id); known != by_id_.end()) return found(known->second);
  lock.unlock();

  const jdk::LocalFrame frame(java);
  const auto info = ask(callbacks_.describe_method, callbacks_.context, java, id);
  if (!info || info->declaring_class == nullptr) return nullptr;
  const MethodInfo& method = intern_method(java, info->declaring_class, name_in(info->name), name_in(info->descriptor),
                                           info->modifiers, info->is_hidden != JNI_FALSE)
                                 .info;
  lock.lock();
  if (epoch_of_ids_ == epoch) by_id_[id] = &method;
  lock.unlock();
  return found(&method);
}

Frame CallbackHost::frame_of(const jfrnative_frame& raw, const MethodInfo* method) const {
  const auto type = static_cast<FrameType>(std::min<uint32_t>(raw.type, JFRNATIVE_FRAME_UNKNOWN));
  const int32_t index = std::max(raw.bytecode_index, 0);
  const bool has_line = type != FrameType::kNative && callbacks_.line_number != nullptr;
  return {method, has_line ? std::max(callbacks_.line_number(callbacks_.context, raw.method, index), -1) : -1, index,
          type};
}

Key CallbackHost::method_key(jdk::Java java, jfrnative_method_id id) {
  MethodInfo method;
  if (id != nullptr) find_method(java, id, &method);
  return method.key;
}

Key CallbackHost::stack_key(jdk::Java java, std::span<const jfrnative_frame> raw) {
  std::vector<MethodInfo> methods;
  methods.reserve(raw.size());
  std::vector<Frame> frames;
  for (const jfrnative_frame& frame : raw) {
    MethodInfo& method = methods.emplace_back();
    if (find_method(java, frame.method, &method) != nullptr) frames.push_back(frame_of(frame, &method));
  }
  return host::is_recorder_thread(frames) ? 0 : recorder().stacks().intern(frames);
}

size_t CallbackHost::fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) {
  if (callbacks_.walk_stack == nullptr) return JniHost::fingerprint_stack(thread, words, max_frames);
  const std::optional<jdk::Java> java = this->java();
  if (!java) return 0;
  words[0] = epoch_.load(std::memory_order_acquire);
  const int count =
      callbacks_.walk_stack(callbacks_.context, java->env(), reinterpret_cast<jfrnative_frame*>(&words[1]), max_frames);
  return 1 + std::clamp(count, 0, max_frames) * kWordsPerVmFrame;
}

bool CallbackHost::decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                                std::vector<Frame>& frames) {
  if (callbacks_.walk_stack == nullptr) return JniHost::decode_stack(thread, fingerprint, max_frames, frames);
  bool is_whole = true;
  for (size_t word = 1; word < fingerprint.size(); word += kWordsPerVmFrame) {
    jfrnative_frame raw{};
    std::memcpy(&raw, &fingerprint[word], sizeof raw);
    const MethodInfo* method = find_method(java().value(), raw.method);
    if (method != nullptr) frames.push_back(frame_of(raw, method));
    is_whole &= method != nullptr;
  }
  return is_whole;
}

void CallbackHost::on_redefinition() {
  forget_method_ids();
  JniHost::on_redefinition();
}

void CallbackHost::on_unloaded(const std::vector<host::Classes::Entry>& unloaded) {
  if (!unloaded.empty()) {
    const std::lock_guard lock(ids_mutex_);
    by_id_.clear();
  }
  JniHost::on_unloaded(unloaded);
}

}  // namespace jfrnative::capi
