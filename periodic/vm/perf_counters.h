#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hotspot/vm_structs.h"
#include "support/hash_map.h"

namespace jfrnative::periodic {

// The counters that HotSpot keeps for jstat. There are none under -XX:-UsePerfData.
class PerfCounters {
 public:
  explicit PerfCounters(const hotspot::VmStructs& vm);

  std::optional<int64_t> read(std::string_view name) const;

 private:
  HashMap<std::string_view, hotspot::Address> values_;
};

}  // namespace jfrnative::periodic
