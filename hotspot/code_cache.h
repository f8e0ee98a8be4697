#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "hotspot/layout.h"
#include "support/mapping.h"

namespace jfrnative::hotspot {

// A return address in a compiled method. The VM reuses addresses, but never a compile id.
struct CallSite {
  static constexpr uint32_t kOffsetLimit = 1 << 24;

  Address nmethod;
  uint32_t compile_id;
  uint32_t offset;  // from the nmethod's start, and below kOffsetLimit
  Address frame_words;
};

// Finds the code that a return address belongs to. The address must come from the caller's own stack, which keeps
// that code alive.
//
// Call sites are remembered in a table that all threads share without a lock. A slot is two words:
//   place   low half of the address | offset in the nmethod | frame size
//   owner   compile id | length of the heap block
// A writer stores place, then owner; a reader loads owner, then place. So a reader that finds its address in place,
// and that owner in the live block to which place points, has a place written in the lifetime of that nmethod.
// A freed nmethod can keep its id, but its block is marked free, and stays so until it is overwritten.
class CodeCache {
 public:
  explicit CodeCache(Layout& layout);

  bool in_interpreter(Address pc) const { return pc - interpreter_ < interpreter_size_; }

  bool recall(Address pc, CallSite& site) const {
    const Slot& slot = slot_of(pc);
    const uint64_t owner = slot.owner.load(std::memory_order_acquire);
    const uint64_t place = slot.place.load(std::memory_order_relaxed);
    if (place >> 32 != static_cast<uint32_t>(pc)) return false;
    site.frame_words = place & kMaxFrameWords;
    site.offset = static_cast<uint32_t>(place) >> kFrameBits;
    site.nmethod = pc - site.offset;
    site.compile_id = static_cast<uint32_t>(owner >> 32);
    return load<uint32_t>(site.nmethod + compile_id_) == site.compile_id &&
           load<uint32_t>(site.nmethod + block_length_) == static_cast<uint32_t>(owner) &&
           load<uint8_t>(site.nmethod + block_used_) == 1;
  }
  void remember(const CallSite& site) const;

  // The code blob around `pc`, or 0.
  Address find_blob(Address pc) const;
  bool is_nmethod(Address blob) const { return load<uint16_t>(blob + header_size_) == nmethod_size_; }
  const char* name(Address blob) const { return load<const char*>(blob + name_); }
  // Not positive if the blob has no frame of a fixed size.
  int frame_words(Address blob) const { return load<int32_t>(blob + frame_size_); }
  // False beyond the limit of a CallSite, which leaves such a stack to the portable path.
  bool contains(Address blob, Address pc) const {
    return pc - blob < load<uint32_t>(blob + size_) && pc - blob < CallSite::kOffsetLimit;
  }

  Address method(Address nmethod) const { return load(nmethod + method_); }
  CallSite site(Address nmethod, Address pc) const;
  // A deoptimised frame returns to a handler, and keeps its real return address at saved_pc_offset() from its sp.
  bool is_deopt_handler(Address nmethod, Address pc, Address call_size) const;
  Address saved_pc_offset(Address nmethod) const { return load<int32_t>(nmethod + saved_pc_); }

 private:
  struct Slot {
    std::atomic<uint64_t> place, owner;
  };
  struct Heap {
    Address begin, end, segment_map;
    int segment_shift;
  };
  static constexpr int kFrameBits = 12;
  static constexpr Address kMaxFrameWords = (1 << kFrameBits) - 1;
  static constexpr Address kSlots = 1 << 15;

  // No call is shorter than four bytes with its set-up, so neighbours get different slots.
  Slot& slot_of(Address pc) const { return slots_[(pc / 4) % kSlots]; }

  Mapping table_;
  Slot* slots_;
  Address interpreter_ = 0, interpreter_size_ = 0;
  Address block_size_, block_length_, block_used_;  // the last two from the blob, so backwards
  Address compile_id_;
  Offset header_size_, nmethod_size_, name_, size_, frame_size_, method_, saved_pc_;
  bool handlers_are_offsets_;
  std::vector<Offset> handlers_;
  std::vector<Heap> heaps_;
};

}  // namespace jfrnative::hotspot
