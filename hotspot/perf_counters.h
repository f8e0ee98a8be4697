#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hotspot/vm_structs.h"
#include "support/hash_map.h"

namespace jfrnative::hotspot {

// The counters that HotSpot keeps for jstat. There are none under -XX:-UsePerfData.
class PerfCounters {
 public:
  explicit PerfCounters(const VmStructs& vm);

  std::optional<int64_t> read(std::string_view name) const;
  // Null if there is no such counter. The text changes with the counter.
  const char* text(std::string_view name) const;

 private:
  HashMap<std::string_view, Address> values_;
};

}  // namespace jfrnative::hotspot
