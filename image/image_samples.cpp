#include "image/image_samples.h"

#include <ucontext.h>

#include <cstring>

namespace jfrnative::image {

using host::SampleKind;
using host::SignalStacks;

namespace {

// Addresses take half the room of the frames that a slot is made for.
constexpr size_t kAddressesPerCallFrame = sizeof(SignalStacks::CallFrame) / sizeof(uint64_t);

CodeFrame interrupted_frame([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
  const greg_t* registers = context.uc_mcontext.gregs;
  return {static_cast<uintptr_t>(registers[REG_RIP]), static_cast<uintptr_t>(registers[REG_RSP])};
#else
  return {};  // the top frame is laid out otherwise, so there are no samples
#endif
}

}  // namespace

ImageSamples::ImageSamples(ImageHost& host, const ImageThreads& threads)
    : host_(host), threads_(threads), signals_(walk_in_handler, host.recorder(), [](JNIEnv*) { return true; }) {
  walker_ = &host.walker();
}

// Packs the addresses into the frames, and fills the last one up with a zero.
void ImageSamples::walk_in_handler(void* trace, jint depth, void* context) {
  auto& [env, count, frames] = *static_cast<SignalStacks::CallTrace*>(trace);
  const std::span ips(reinterpret_cast<uint64_t*>(frames), ImageHost::addresses_for(depth) + 1);
  const size_t length =
      walker_->walk_interrupted(env, interrupted_frame(*static_cast<ucontext_t*>(context)), ips.first(ips.size() - 1));
  ips[length] = 0;
  count = static_cast<jint>((length + 1) / kAddressesPerCallFrame);
}

void ImageSamples::close(jdk::Java /*java*/) {
  signals_.drain([](const SignalStacks::Answer&) {});
  asked_.clear();
}

std::vector<Key> ImageSamples::list(jdk::Java /*java*/, SampleKind kind) {
  std::vector<Key> keys;
  if (kind != SampleKind::kJava) return keys;
  listed_.clear();
  for (const ImageThreads::Running& thread : threads_.running_java()) listed_[keys.emplace_back(thread.key)] = thread;
  // One that has ended will never answer.
  for (auto next = asked_.begin(); next != asked_.end();) {
    next = listed_.contains(next->second) ? std::next(next) : asked_.erase(next);
  }
  return keys;
}

size_t ImageSamples::sample(jdk::Java java, SampleKind /*kind*/, std::span<const Key> threads,
                            const host::SampleSink& sink) {
  signals_.claim_signal();
  size_t asked = 0;
  for (const Key key : threads) {
    const ImageThreads::Running& thread = listed_.at(key);
    // One that has not answered gets no second signal, since they queue.
    const auto waiting = asked_.find(thread.os_id);
    if ((waiting != asked_.end() && waiting->second == key) || !signals_.ask(thread.os_id, thread.env)) continue;
    asked_[thread.os_id] = key;
    asked++;
  }
  signals_.await_answers(asked);
  collect(java, sink);
  return asked;
}

size_t ImageSamples::collect(jdk::Java java, const host::SampleSink& sink) {
  signals_.drain([&](const SignalStacks::Answer& answer) { take_answer(java, answer, sink); });
  return 0;
}

void ImageSamples::take_answer(jdk::Java java, const SignalStacks::Answer& answer, const host::SampleSink& sink) {
  const auto waiting = asked_.find(answer.os_id);
  if (waiting == asked_.end()) return;
  const jdk::LocalFrame frame(java);
  jobject thread = threads_.find(java, waiting->second);
  asked_.erase(waiting);
  if (thread == nullptr || answer.frames.empty()) return;

  std::vector<uint64_t> ips(answer.frames.size() * kAddressesPerCallFrame);
  std::memcpy(ips.data(), answer.frames.data(), answer.frames.size_bytes());
  std::erase(ips, 0);
  ips.front() |= ImageHost::kInterrupted;
  const Key stack = host_.stack_key(java, ips);
  if (stack == 0) return;
  jobject runner =
      java.call_static("jfrnative/image/ThreadHooks", "runner", "(Ljava/lang/Thread;)Ljava/lang/Thread;", thread);
  sink({SampleKind::kJava, answer.ticks, host_.threads().key(java, runner), stack, false});
}

}  // namespace jfrnative::image
