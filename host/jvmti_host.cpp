#include "host/jvmti_host.h"

#include <cstring>

#include "host/jvmti.h"

namespace jfrnative::host {
namespace {

// The fingerprint is the epoch of the line tables, then JVMTI's frames as they are.
constexpr size_t kWordsPerJvmtiFrame = sizeof(jvmtiFrameInfo) / sizeof(uint64_t);

}  // namespace

JvmtiHost::JvmtiHost(JavaVM* vm, jvmtiEnv* jvmti, Recorder& recorder)
    : JavaHost(vm, recorder), jvmti_(jvmti), methods_(jvmti, recorder, classes()) {
  jvmtiCapabilities capabilities{};
  capabilities.can_get_line_numbers = 1;
  check_jvmti(jvmti, jvmti->AddCapabilities(&capabilities), "get line numbers from JVMTI");
}

void JvmtiHost::look_up_ids(jdk::Java java) {
  JavaHost::look_up_ids(java);
  JvmtiMemory<char> mode(jvmti_);
  jvmti_->GetSystemProperty("java.vm.info", mode.out());
  if (mode.text().starts_with("interpreted mode")) frame_type_ = FrameType::kInterpreted;
}

jobject JvmtiHost::current_thread(jdk::Java java) {
  jthread thread = nullptr;
  return jvmti_->GetCurrentThread(&thread) == JVMTI_ERROR_NONE ? thread : JavaHost::current_thread(java);
}

size_t JvmtiHost::fingerprint_capacity(int max_frames) {
  return 1 + max_frames * kWordsPerJvmtiFrame;
}

size_t JvmtiHost::fingerprint_stack(ThreadState& /*thread*/, std::span<uint64_t> words, int max_frames) {
  words[0] = methods_.lines_epoch();
  jint count = 0;
  if (jvmti_->GetStackTrace(nullptr, 0, max_frames, reinterpret_cast<jvmtiFrameInfo*>(&words[1]), &count) !=
      JVMTI_ERROR_NONE) {
    return 0;
  }
  return 1 + count * kWordsPerJvmtiFrame;
}

bool JvmtiHost::decode_stack(ThreadState& /*thread*/, std::span<const uint64_t> fingerprint, int /*max_frames*/,
                             std::vector<Frame>& frames) {
  if (fingerprint.empty()) return false;
  std::vector<RawFrame> raw;
  raw.reserve(fingerprint.size() / kWordsPerJvmtiFrame);
  for (size_t word = 1; word < fingerprint.size(); word += kWordsPerJvmtiFrame) {
    jvmtiFrameInfo frame{};
    std::memcpy(&frame, &fingerprint[word], sizeof frame);
    raw.push_back({frame.method, static_cast<int32_t>(frame.location), frame_type_});
  }
  methods_.resolve(java().value(), raw, frames);
  return true;
}

}  // namespace jfrnative::host
