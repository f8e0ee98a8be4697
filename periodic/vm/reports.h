#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Reads what HotSpot's diagnostic commands print: its only way to give these figures under its own locks. The results
// refer to the report's text, and sizes are in bytes.
namespace jfrnative::periodic {

using Figure = std::optional<int64_t>;

struct CodeHeap {
  std::string_view name;
  Figure start;
  Figure top;
  Figure free;
  // The VM prints these only for all heaps together.
  Figure blobs;
  Figure methods;
  Figure adapters;
  Figure times_full;
};
// Compiler.codecache
std::vector<CodeHeap> parse_code_heaps(std::string_view report);

struct TableStatistics {
  Figure buckets;
  Figure entries;
  Figure footprint;
  Figure largest_bucket;
  std::optional<double> average;
  std::optional<double> variance;
  std::optional<double> deviation;
};
// VM.stringtable, VM.symboltable and VM.systemdictionary
std::optional<TableStatistics> parse_table(std::string_view report, std::string_view table);

struct NativeMemory {
  std::string_view use;  // "Total", or such as "Java Heap"
  int64_t reserved;
  int64_t committed;
};
// VM.native_memory summary scale=1
std::vector<NativeMemory> parse_native_memory(std::string_view report);

struct LoaderStatistics {
  struct Classes {
    int64_t count = 0;
    int64_t chunk_size = 0;
    int64_t block_size = 0;
  };

  bool is_boot = false;
  uint64_t loader_data = 0;
  Classes ordinary;
  Classes hidden;
};
// VM.classloader_stats
std::vector<LoaderStatistics> parse_loaders(std::string_view report);

}  // namespace jfrnative::periodic
