#pragma once

#include <jni.h>

#include <atomic>
#include <cstring>

#include "hotspot/code_cache.h"
#include "hotspot/continuations.h"
#include "hotspot/frame.h"
#include "hotspot/layout.h"
#include "hotspot/methods.h"

namespace jfrnative::hotspot {

// Steps through the frames of the current thread on x86-64. Everything that depends on the CPU is in this file.
//
// A visitor gets each physical Java frame, top first, and returns whether it wants more:
//   bool interpreted(Address method, Address bcp);
//   bool compiled(const CallSite& site);
//   bool enter_frozen();                        // before the frames that come from the Java heap
//   Address frame_words(const CallSite& site);  // site.frame_words, which it may know sooner than the CPU does
class X86Frames {
 public:
#ifdef __x86_64__
  static constexpr bool kThisCpu = true;
#else
  static constexpr bool kThisCpu = false;
#endif

  X86Frames(Layout& layout, const Methods& methods, const Continuations& continuations)
      : code_(layout),
        methods_(methods),
        continuations_(continuations),
        call_stub_(layout.pointer("StubRoutines", "_call_stub_return_address")),
        anchor_(layout.offset("JavaThread", "_anchor")),
        anchor_sp_(layout.offset("JavaFrameAnchor", "_last_Java_sp")),
        anchor_pc_(layout.offset("JavaFrameAnchor", "_last_Java_pc")),
        anchor_fp_(layout.offset("JavaFrameAnchor", "_last_Java_fp")),
        wrapper_anchor_(layout.offset("JavaCallWrapper", "_anchor")) {
    const VmStructs& structs = layout.structs();
    layout.expect(kThisCpu && structs.constant("frame::interpreter_frame_sender_sp_offset") == kSenderSp &&
                  structs.constant("frame::entry_frame_call_wrapper_offset") == kCallWrapper);
    if (layout.has("UpcallStub", "_frame_data_offset")) {
      blob_kind_ = layout.offset("CodeBlob", "_kind");
      upcall_kind_ = layout.constant("CodeBlobKind::Upcall");
      upcall_data_ = layout.offset("UpcallStub", "_frame_data_offset");
      upcall_anchor_ = layout.offset("UpcallStub::FrameData", "jfa");
    }
  }

  const CodeCache& code() const { return code_; }

  template <typename Visitor>
  [[gnu::always_inline]] WalkEnd walk(JNIEnv* env, Address thread, Address stack_end, Visitor& visitor) const {
    Registers at;
    if (!resume(thread + anchor_, at)) return WalkEnd::kFinished;
    for (;;) {
      CallSite site;
      while (code_.recall(at.pc, site)) {
        const Address frame_words = visitor.frame_words(site);
        if (!visitor.compiled(site)) return WalkEnd::kFinished;
        pop(frame_words, at);
      }
      while (code_.in_interpreter(at.pc)) {
        if (at.fp < at.sp || at.fp >= stack_end) return WalkEnd::kLost;
        if (!visitor.interpreted(slot(at.fp, kMethod), slot(at.fp, kBcp))) return WalkEnd::kFinished;
        at = {slot(at.fp, kSenderSp), slot(at.fp, kReturnPc), slot(at.fp, 0)};
      }
      if (at.pc == call_stub_) {
        if (at.fp < at.sp || at.fp >= stack_end) return WalkEnd::kLost;
        if (!resume(slot(at.fp, kCallWrapper) + wrapper_anchor_, at)) return WalkEnd::kFinished;
        continue;
      }
      if (code_.recall(at.pc, site)) continue;

      const Code code = identify(at.pc);
      switch (code.kind) {
        case Kind::kMethod:
        case Kind::kDeoptimised:
        case Kind::kStub:
          if (at.sp + code_.frame_words(code.blob) * kWord >= stack_end) return WalkEnd::kLost;
          if (code.kind != Kind::kStub) {
            const Address pc = code.kind == Kind::kMethod ? at.pc : load(at.sp + code_.saved_pc_offset(code.blob));
            if (!code_.contains(code.blob, pc)) return WalkEnd::kLost;
            if (!visitor.compiled(code_.site(code.blob, pc))) return WalkEnd::kFinished;
          }
          pop(code_.frame_words(code.blob), at);
          break;
        case Kind::kUpcall:
          if (!resume(at.sp + load<int32_t>(code.blob + upcall_data_) + upcall_anchor_, at)) return WalkEnd::kFinished;
          break;
        case Kind::kContinuationEntry:
          return WalkEnd::kContinuation;
        case Kind::kReturnBarrier: {
          // A copy, so that the loops above can keep the visitor in registers.
          Visitor rest = visitor;
          const WalkEnd end = walk_frozen(env, rest);
          visitor = rest;
          return end;
        }
        case Kind::kUnknown:
          return WalkEnd::kLost;
      }
    }
  }

 private:
  // In words from the frame pointer. The interpreter's last three are not exported.
  static constexpr intptr_t kReturnPc = 1, kCallerSp = 2, kCallWrapper = -6;
  static constexpr intptr_t kSenderSp = -1, kMethod = -3, kLocals = -7, kBcp = -8;
  static constexpr Address kCallSize = 5;

  // sp is the frame's own, before an interpreted callee extended it.
  struct Registers {
    Address sp, pc, fp;
  };
  enum class Kind { kMethod, kDeoptimised, kStub, kUpcall, kContinuationEntry, kReturnBarrier, kUnknown };
  struct Code {
    Kind kind;
    Address blob;
  };

  static Address slot(Address base, intptr_t index) { return load(base + index * kWord); }

  static void pop(Address frame_words, Registers& at) {
    const Address sp = at.sp + frame_words * kWord;
    at = {sp, slot(sp, kReturnPc - kCallerSp), slot(sp, -kCallerSp)};
  }

  // Continues where Java code last called out. False if it never did.
  bool resume(Address anchor, Registers& at) const {
    at = {load(anchor + anchor_sp_), load(anchor + anchor_pc_), load(anchor + anchor_fp_)};
    if (at.sp && !at.pc) at.pc = slot(at.sp, -1);
    return at.sp != 0;
  }

  [[gnu::noinline]] Code identify(Address pc) const {
    if (pc == return_barrier_.load(std::memory_order_relaxed)) return {Kind::kReturnBarrier};
    if (pc == continuation_entry_.load(std::memory_order_relaxed)) return {Kind::kContinuationEntry};
    const Address blob = code_.find_blob(pc);
    if (!blob) return {Kind::kUnknown};
    if (upcall_data_ && load<uint8_t>(blob + blob_kind_) == upcall_kind_) return {Kind::kUpcall, blob};
    if (code_.frame_words(blob) <= 0) {
      // The barrier is the only one of the continuation stubs that a frame returns to.
      if (!std::strstr(code_.name(blob), "continuation")) return {Kind::kUnknown};
      return_barrier_.store(pc, std::memory_order_relaxed);
      return {Kind::kReturnBarrier};
    }
    if (!code_.is_nmethod(blob)) return {Kind::kStub, blob};
    if (code_.is_deopt_handler(blob, pc, kCallSize)) return {Kind::kDeoptimised, blob};
    if (Continuations::is_entry(methods_, code_.method(blob))) {
      continuation_entry_.store(pc, std::memory_order_relaxed);
      return {Kind::kContinuationEntry};
    }
    code_.remember(code_.site(blob, pc));
    return {Kind::kMethod, blob};
  }

  // Frozen frames look like others, except that their pointers into the stack are distances in words.
  template <typename Visitor>
  [[gnu::noinline]] WalkEnd walk_frozen(JNIEnv* env, Visitor& visitor) const {
    using Index = FrozenStack::Index;
    if (!continuations_.ready()) return continuations_.failed() ? WalkEnd::kLost : WalkEnd::kUnprepared;
    if (!visitor.enter_frozen()) return WalkEnd::kUnprepared;
    FrozenStack stack(env, continuations_);
    auto follow = [&stack](Index base, Index offset) { return base + static_cast<Index>(stack.word(base + offset)); };
    while (stack.next_chunk()) {
      // `link` is where the callee saved this frame's fp and pc.
      for (Index sp = stack.top(), link = sp - kCallerSp;;) {
        Address pc = stack.word(link + kReturnPc);
        if (code_.in_interpreter(pc)) {
          const Index fp = follow(link, 0);
          if (fp <= link || fp >= stack.bottom()) return WalkEnd::kLost;
          if (!visitor.interpreted(stack.word(fp + kMethod), stack.word(fp + kBcp))) return WalkEnd::kFinished;
          if (follow(fp, kLocals) + 1 >= stack.bottom()) break;
          sp = follow(fp, kSenderSp);
          link = fp;
          continue;
        }
        CallSite site;
        if (!code_.recall(pc, site)) {
          const Code code = identify(pc);
          if (code.kind == Kind::kDeoptimised) {
            pc = stack.word(sp + static_cast<Index>(code_.saved_pc_offset(code.blob) / kWord));
          } else if (code.kind != Kind::kMethod) {
            return WalkEnd::kLost;
          }
          if (!code_.contains(code.blob, pc)) return WalkEnd::kLost;
          site = code_.site(code.blob, pc);
        }
        if (!visitor.compiled(site)) return WalkEnd::kFinished;
        sp += static_cast<Index>(site.frame_words);
        link = sp - kCallerSp;
        if (sp + kCallerSp >= stack.bottom()) break;
      }
    }
    return WalkEnd::kContinuation;
  }

  CodeCache code_;
  const Methods& methods_;
  const Continuations& continuations_;
  Address call_stub_;
  Offset anchor_, anchor_sp_, anchor_pc_, anchor_fp_, wrapper_anchor_;
  Offset blob_kind_ = 0, upcall_kind_ = 0, upcall_data_ = 0, upcall_anchor_ = 0;
  // Addresses in code that is never freed, kept to save the search. No pc is 1.
  mutable std::atomic<Address> return_barrier_ = 1, continuation_entry_ = 1;
};

}  // namespace jfrnative::hotspot
