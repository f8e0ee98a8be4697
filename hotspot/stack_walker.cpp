#include "hotspot/stack_walker.h"

#include <algorithm>
#include <optional>

#include "hotspot/continuations.h"
#include "hotspot/decoder.h"
#include "hotspot/frames_x86_64.h"
#include "hotspot/frames_zero.h"
#include "hotspot/scopes.h"
#include "hotspot/vm_facts.h"

namespace jfrnative::hotspot {
namespace {

// A fingerprint is a word for each physical frame:
//   compiled      0 | compile id | offset of the return address | low 8 bits of the frame's size
//   interpreted   1 | jmethodID, less its three zero bits | low 19 bits of the bytecode's address
// A Method's address would not do, as it is reused after unloading. The bytecode's address, unlike its index, changes
// at the very moment of a redefinition, whereas the caller's epoch advances a little before.
constexpr uint64_t kInterpretedTag = uint64_t{1} << 63;
constexpr uint64_t kBcpMask = (1 << 19) - 1;
constexpr uint64_t kFrameSizeMask = 0xFF;
constexpr uint64_t kContinuationWord = 1;
// Stands for frames that cannot be read before a decode(), and so never equals the fingerprint taken after it.
constexpr uint64_t kUnreadWord = 2;

struct Fingerprinter {
  const Methods* methods;
  const Decoder* decoder;
  uint64_t* next;
  uint64_t* end;

  bool add(uint64_t word) {
    *next++ = word;
    return next != end;
  }
  bool interpreted(Address method, Address bcp) {
    return add(kInterpretedTag | uint64_t{methods->peek_id(method)} << 16 | (bcp & kBcpMask));
  }
  static uint64_t word_of(const CallSite& site) {
    return uint64_t{site.compile_id} << 32 | site.offset << 8 | (site.frame_words & kFrameSizeMask);
  }
  bool compiled(const CallSite& site) { return add(word_of(site)); }
  // A frame is found by the size of the one above it, so each step waits for two loads. Where the thread's last stack
  // had the same frame, the size is taken from that one's word, and the CPU can run ahead of the comparison.
  Address frame_words(const CallSite& site) const {
    Address last_size = *next & kFrameSizeMask;
    asm("" : "+r"(last_size));  // or the compiler sees that the two are equal
    if (*next != word_of(site) || site.frame_words > kFrameSizeMask) return site.frame_words;
    asm volatile("");  // a conditional move would wait
    return last_size;
  }
  bool enter_frozen() const { return decoder->frozen_proven(); }
};

struct Collector {
  const CodeCache* code;
  const Scopes* scopes;
  RawStack* stack;
  size_t max_frames;
  bool failed = false;

  bool interpreted(Address method, Address bcp) const {
    stack->frames.push_back({method, bcp, FrameType::kInterpreted});
    return stack->frames.size() < max_frames;
  }
  bool compiled(const CallSite& site) {
    failed = !scopes->expand(site, code->method(site.nmethod), stack->frames);
    return !failed && stack->frames.size() < max_frames;
  }
  static Address frame_words(const CallSite& site) { return site.frame_words; }
  bool enter_frozen() const {
    stack->first_frozen = stack->frames.size();
    return true;
  }
};

class Walker final : public StackWalker {
 public:
  Walker(Layout& layout, const Methods& methods, JNIEnv* env, jvmtiEnv* jvmti)
      : methods_(methods),
        decoder_(methods_, jvmti),
        env_offset_(find_env_offset(layout, env)),
        stack_end_(layout.offset("JavaThread", "Thread", "_stack_base")) {
    if (is_zero_vm(jvmti)) {
      zero_.emplace(layout);
    } else {
      x86_.emplace(layout, methods_, continuations_);
      scopes_.emplace(layout);
    }
  }

  size_t fingerprint(JNIEnv* env, std::span<uint64_t> words, int max_frames) const override {
    if (max_frames < 1 || words.empty() || decoder_.refuted()) return 0;
    // Every physical frame is at least one Java frame, so max_frames of them settle what decode() gives.
    const auto wanted = static_cast<size_t>(max_frames);
    Fingerprinter print{&methods_, &decoder_, words.data(), words.data() + std::min(words.size(), wanted)};
    const WalkEnd end = decoder_.proven() ? walk(env, print) : WalkEnd::kUnprepared;
    if (end == WalkEnd::kLost) return 0;
    if (end != WalkEnd::kFinished) print.add(end == WalkEnd::kContinuation ? kContinuationWord : kUnreadWord);
    return print.next == print.end && words.size() < wanted ? 0 : print.next - words.data();
  }

  bool decode(JNIEnv* env, int max_frames, std::vector<Frame>& out) override {
    if (max_frames < 1 || decoder_.refuted()) return false;
    constexpr size_t kUsualFrames = 40;
    RawStack stack;
    stack.frames.reserve(kUsualFrames);
    Collector collect{x86_ ? &x86_->code() : nullptr, scopes_ ? &*scopes_ : nullptr, &stack,
                      static_cast<size_t>(max_frames)};
    const WalkEnd end = walk(env, collect);
    if (end == WalkEnd::kLost || collect.failed) return false;
    if (end != WalkEnd::kFinished) continuations_.prepare(env, methods_);
    if (end == WalkEnd::kUnprepared) return decode(env, max_frames, out);
    if (end == WalkEnd::kContinuation) {
      if (!continuations_.entry()) return false;
      stack.frames.push_back({Methods::of(continuations_.entry()), 0, FrameType::kNative});
      stack.ends_in_continuation = true;
    }
    stack.frames.resize(std::min(stack.frames.size(), collect.max_frames));
    return decoder_.decode(stack, max_frames, out);
  }

 private:
  template <typename Visitor>
  [[gnu::always_inline]] WalkEnd walk(JNIEnv* env, Visitor& visitor) const {
    const Address thread = reinterpret_cast<Address>(env) - env_offset_;
    const Address stack_end = load(thread + stack_end_);
    return x86_ ? x86_->walk(env, thread, stack_end, visitor) : zero_->walk(thread, stack_end, visitor);
  }

  Methods methods_;
  Continuations continuations_;
  Decoder decoder_;
  Address env_offset_;
  Offset stack_end_;
  std::optional<X86Frames> x86_;
  std::optional<Scopes> scopes_;
  std::optional<ZeroFrames> zero_;
};

}  // namespace

std::unique_ptr<StackWalker> StackWalker::create(const VmStructs& structs, const Methods& methods, JNIEnv* env,
                                                 jvmtiEnv* jvmti) {
  Layout layout(structs);
  auto walker = std::make_unique<Walker>(layout, methods, env, jvmti);
  return layout.complete() ? std::move(walker) : nullptr;
}

}  // namespace jfrnative::hotspot
