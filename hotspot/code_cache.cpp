#include "hotspot/code_cache.h"

#include <algorithm>

namespace jfrnative::hotspot {

CodeCache::CodeCache(Layout& layout)
    : table_(Mapping::anonymous(kSlots * sizeof(Slot))),
      slots_(reinterpret_cast<Slot*>(table_.data())),
      block_size_(layout.size("HeapBlock")),
      block_length_(layout.offset("HeapBlock::Header", "_length") - block_size_),
      block_used_(layout.offset("HeapBlock::Header", "_used") - block_size_),
      compile_id_(layout.offset("nmethod", "_compile_id")),
      header_size_(layout.offset("CodeBlob", "_header_size")),
      nmethod_size_(layout.size("nmethod")),
      name_(layout.offset("CodeBlob", "_name")),
      size_(layout.offset("CodeBlob", "_size")),
      frame_size_(layout.offset("CodeBlob", "_frame_size")),
      method_(layout.offset("nmethod", "CompiledMethod", "_method")),
      saved_pc_(layout.offset("nmethod", "_orig_pc_offset")),
      handlers_are_offsets_(layout.has("nmethod", "_deopt_handler_offset")) {
  if (handlers_are_offsets_) {
    handlers_ = {layout.offset("nmethod", "_deopt_handler_offset"),
                 layout.offset("nmethod", "_deopt_mh_handler_offset")};
  } else {
    handlers_ = {layout.offset("CompiledMethod", "_deopt_handler_begin"),
                 layout.offset("CompiledMethod", "_deopt_mh_handler_begin")};
  }
  layout.expect(layout.structs().type_of("CodeBlob", "_frame_size") == "int");

  const Address interpreter = layout.pointer("AbstractInterpreter", "_code");
  const Offset buffer = layout.offset("StubQueue", "_stub_buffer");
  const Offset buffer_size = layout.offset("StubQueue", "_buffer_limit");
  const Address heaps = layout.pointer("CodeCache", "_heaps");
  const Offset count = layout.offset("GrowableArrayBase", "GenericGrowableArray", "_len");
  const Offset elements = layout.offset("GrowableArray<int>", "_data");
  const Offset memory = layout.offset("CodeHeap", "_memory");
  const Offset segment_map = layout.offset("CodeHeap", "_segmap");
  const Offset shift = layout.offset("CodeHeap", "_log2_segment_size");
  const Offset begin = layout.offset("VirtualSpace", "_low_boundary");
  const Offset end = layout.offset("VirtualSpace", "_high_boundary");
  if (!layout.complete()) return;

  interpreter_ = load(interpreter + buffer);
  interpreter_size_ = load<int32_t>(interpreter + buffer_size);
  for (int i = 0; i < load<int32_t>(heaps + count); i++) {
    const Address heap = load(load(heaps + elements) + i * kWord);
    heaps_.push_back({load(heap + memory + begin), load(heap + memory + end), load(heap + segment_map + begin),
                      load<int32_t>(heap + shift)});
  }
}

void CodeCache::remember(const CallSite& site) const {
  if (site.frame_words > kMaxFrameWords || site.offset >> (32 - kFrameBits)) return;
  const Address pc = site.nmethod + site.offset;
  Slot& slot = slot_of(pc);
  slot.place.store(uint64_t{pc} << 32 | site.offset << kFrameBits | site.frame_words, std::memory_order_relaxed);
  slot.owner.store(uint64_t{site.compile_id} << 32 | load<uint32_t>(site.nmethod + block_length_),
                   std::memory_order_release);
}

Address CodeCache::find_blob(Address pc) const {
  constexpr uint8_t kUnusedSegment = 0xFF;
  for (const Heap& heap : heaps_) {
    if (pc < heap.begin || pc >= heap.end) continue;
    // Each segment's byte says how far to hop towards the first segment of its block.
    Address segment = (pc - heap.begin) >> heap.segment_shift;
    while (const uint8_t hop = load<uint8_t>(heap.segment_map + segment)) {
      if (hop == kUnusedSegment || hop > segment) return 0;
      segment -= hop;
    }
    const Address blob = heap.begin + (segment << heap.segment_shift) + block_size_;
    return load<uint8_t>(blob + block_used_) && contains(blob, pc) ? blob : 0;
  }
  return 0;
}

CallSite CodeCache::site(Address nmethod, Address pc) const {
  return {nmethod, load<uint32_t>(nmethod + compile_id_), static_cast<uint32_t>(pc - nmethod),
          static_cast<Address>(frame_words(nmethod))};
}

bool CodeCache::is_deopt_handler(Address nmethod, Address pc, Address call_size) const {
  return std::ranges::any_of(handlers_, [&](Offset field) {
    const Address handler = handlers_are_offsets_ ? nmethod + load<int32_t>(nmethod + field) : load(nmethod + field);
    // Graal's handler is a call, so its frames are also seen just past it.
    return pc == handler || pc == handler + call_size;
  });
}

}  // namespace jfrnative::hotspot
