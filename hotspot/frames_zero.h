#pragma once

#include "hotspot/frame.h"
#include "hotspot/layout.h"

namespace jfrnative::hotspot {

// The frames of Zero, the VM without compilers: a linked list, the same on every 64-bit CPU. See X86Frames for the
// visitor.
class ZeroFrames {
 public:
  explicit ZeroFrames(Layout& layout)
      : anchor_(layout.offset("JavaThread", "_anchor")),
        anchor_sp_(layout.offset("JavaFrameAnchor", "_last_Java_sp")),
        wrapper_anchor_(layout.offset("JavaCallWrapper", "_anchor")) {
    layout.expect(layout.size("JavaFrameAnchor") == kAnchorFrame + kWord);
  }

  template <typename Visitor>
  [[gnu::always_inline]] WalkEnd walk(Address thread, Address stack_end, Visitor& visitor) const {
    if (!load(thread + anchor_ + anchor_sp_)) return WalkEnd::kFinished;
    auto newer = reinterpret_cast<Address>(__builtin_frame_address(0));
    for (Address frame = load(thread + anchor_ + kAnchorFrame); frame > newer && frame < stack_end;
         newer = frame, frame = load(frame)) {
      const auto kind = load<int32_t>(frame - kKind);
      if (kind == kInterpreted && !visitor.interpreted(load(frame - kMethod), load(frame - kBcp))) {
        return WalkEnd::kFinished;
      }
      if (kind == kEntry) {
        const Address wrapper = load(frame - kCallWrapper);
        if (wrapper < reinterpret_cast<Address>(__builtin_frame_address(0)) || wrapper >= stack_end) break;
        if (!load(wrapper + wrapper_anchor_ + anchor_sp_)) return WalkEnd::kFinished;
      }
    }
    return WalkEnd::kLost;
  }

 private:
  // None of these is exported. All but the first count backwards from the frame's address.
  static constexpr Address kAnchorFrame = 2 * kWord;
  static constexpr Address kKind = kWord, kCallWrapper = 2 * kWord, kMethod = 14 * kWord, kBcp = 17 * kWord;
  static constexpr int32_t kEntry = 1, kInterpreted = 2;

  Offset anchor_, anchor_sp_, wrapper_anchor_;
};

}  // namespace jfrnative::hotspot
