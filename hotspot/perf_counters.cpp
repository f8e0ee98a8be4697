#include "hotspot/perf_counters.h"

namespace jfrnative::hotspot {

PerfCounters::PerfCounters(const VmStructs& vm) {
  const Address prologue_at = vm.address("PerfMemory", "_prologue");
  const auto first = vm.offset("PerfDataPrologue", "entry_offset");
  const auto count = vm.offset("PerfDataPrologue", "num_entries");
  const auto length = vm.offset("PerfDataEntry", "entry_length");
  const auto name = vm.offset("PerfDataEntry", "name_offset");
  const auto data = vm.offset("PerfDataEntry", "data_offset");
  if (prologue_at == 0 || load(prologue_at) == 0 || !first || !count || !length || !name || !data) return;

  const Address prologue = load(prologue_at);
  Address entry = prologue + load<int32_t>(prologue + *first);
  // An entry that Java is adding just now is counted already, and still all zeros.
  for (auto left = load<int32_t>(prologue + *count); left > 0 && load<int32_t>(entry + *data) != 0; left--) {
    values_[reinterpret_cast<const char*>(entry + load<int32_t>(entry + *name))] = entry + load<int32_t>(entry + *data);
    entry += load<int32_t>(entry + *length);
  }
}

std::optional<int64_t> PerfCounters::read(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(load<int64_t>(found->second));
}

const char* PerfCounters::text(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : reinterpret_cast<const char*>(found->second);
}

}  // namespace jfrnative::hotspot
