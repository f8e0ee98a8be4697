#pragma once

#include <optional>
#include <vector>

#include "hotspot/layout.h"

namespace jfrnative::hotspot {

// Measures the heap of Serial, Parallel or G1 while the world is stopped.
class Heap {
 public:
  // Empty under another collector.
  static std::optional<Heap> find(const VmStructs& vm);

  Address start() const { return start_; }
  size_t reserved() const { return reserved_; }
  size_t used() const;

 private:
  Heap() = default;
  void find_serial(Layout& layout, Address heap);
  void find_parallel(Layout& layout);
  void find_g1(Layout& layout, Address heap);

  Address start_ = 0;
  size_t reserved_ = 0;
  // The heap is a fixed set of spaces, or a table of regions with nulls in it. Each is filled from bottom to top.
  std::vector<Address> spaces_;
  const Address* regions_ = nullptr;
  size_t region_count_ = 0;
  Offset bottom_ = 0;
  Offset top_ = 0;
};

}  // namespace jfrnative::hotspot
