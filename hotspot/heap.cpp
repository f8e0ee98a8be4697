#include "hotspot/heap.h"

#include <span>

#include "hotspot/collectors.h"

namespace jfrnative::hotspot {
namespace {

// A pointer field of `object`. Nothing is read once a fact has been missing.
Address follow(Layout& layout, Address object, Offset field) {
  const Address value = layout.complete() ? load(object + field) : 0;
  layout.expect(value != 0);
  return value;
}

std::vector<Address> young_spaces(Layout& layout, Address generation, std::string_view type) {
  std::vector<Address> spaces;
  for (const char* name : {"_eden_space", "_from_space", "_to_space"}) {
    spaces.push_back(follow(layout, generation, layout.offset(type, name)));
  }
  return spaces;
}

}  // namespace

std::optional<Heap> Heap::find(const VmStructs& vm) {
  Layout layout(vm);
  const Address heap = layout.pointer("Universe", "_collectedHeap");
  const Address reserved = heap + layout.offset("CollectedHeap", "_reserved");
  Heap result;
  result.start_ = follow(layout, reserved, layout.offset("MemRegion", "_start"));
  result.reserved_ = follow(layout, reserved, layout.offset("MemRegion", "_word_size")) * kWord;
  const std::string_view young = name_collectors(vm).young;
  if (young == "DefNew") {
    result.find_serial(layout, heap);
  } else if (young == "ParallelScavenge") {
    result.find_parallel(layout);
  } else if (young == "G1New") {
    result.find_g1(layout, heap);
  } else {
    return std::nullopt;
  }
  return layout.complete() ? std::optional(result) : std::nullopt;
}

void Heap::find_serial(Layout& layout, Address heap) {
  const Address young = follow(layout, heap, layout.offset("SerialHeap", "GenCollectedHeap", "_young_gen"));
  const Address old = follow(layout, heap, layout.offset("SerialHeap", "GenCollectedHeap", "_old_gen"));
  spaces_ = young_spaces(layout, young, "DefNewGeneration");
  spaces_.push_back(follow(layout, old, layout.offset("TenuredGeneration", "_the_space")));
  bottom_ = layout.offset("ContiguousSpace", "Space", "_bottom");
  top_ = layout.offset("ContiguousSpace", "_top");
}

void Heap::find_parallel(Layout& layout) {
  spaces_ = young_spaces(layout, layout.pointer("ParallelScavengeHeap", "_young_gen"), "PSYoungGen");
  const Address old = layout.pointer("ParallelScavengeHeap", "_old_gen");
  spaces_.push_back(follow(layout, old, layout.offset("PSOldGen", "_object_space")));
  bottom_ = layout.offset("MutableSpace", "ImmutableSpace", "_bottom");
  top_ = layout.offset("MutableSpace", "_top");
}

void Heap::find_g1(Layout& layout, Address heap) {
  const Address table = heap + layout.offset("G1CollectedHeap", "_hrm") +
                        layout.offset("G1HeapRegionManager", "HeapRegionManager", "_regions");
  regions_ = reinterpret_cast<const Address*>(follow(layout, table, layout.offset("G1HeapRegionTable", "_base")));
  region_count_ = follow(layout, table, layout.offset("G1HeapRegionTable", "_length"));
  const char* region = layout.has("G1HeapRegion", "_top") ? "G1HeapRegion" : "HeapRegion";
  bottom_ = layout.offset(region, "Space", "_bottom");
  top_ = layout.offset(region, "G1ContiguousSpace", "_top");
}

size_t Heap::used() const {
  size_t sum = 0;
  for (const Address space : regions_ == nullptr ? std::span(spaces_) : std::span(regions_, region_count_)) {
    if (space != 0) sum += load(space + top_) - load(space + bottom_);
  }
  return sum;
}

}  // namespace jfrnative::hotspot
