#include "periodic/vm/reports.h"

#include <algorithm>
#include <charconv>

#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

// Empty if there is no `mark`.
std::string_view after(std::string_view text, std::string_view mark) {
  const size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

Figure address_of(std::string_view text) {
  text = after(text, "0x");
  int64_t address = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), address, 16).ec != std::errc()) return std::nullopt;
  return address;
}

// The VM prints it with the decimal mark of the program's locale.
std::optional<double> decimal_of(std::string_view report, std::string_view key) {
  const std::vector<std::string_view> parts = split(value_of(report, key).value_or(""), ".,");
  if (parts.size() != 2 || !leading_number(parts[0]) || !leading_number(parts[1])) return std::nullopt;
  auto fraction = static_cast<double>(*leading_number(parts[1]));
  for (size_t digit = 0; digit < parts[1].size(); digit++) fraction /= 10;
  return static_cast<double>(*leading_number(parts[0])) + fraction;
}

LoaderStatistics::Classes classes_of(std::span<const std::string_view> columns) {
  return {leading_number(columns[0]).value_or(0), leading_number(columns[1]).value_or(0),
          leading_number(columns[2]).value_or(0)};
}

}  // namespace

std::vector<CodeHeap> parse_code_heaps(std::string_view report) {
  std::vector<CodeHeap> heaps;
  std::string_view title;
  for (const std::string_view line : split(report, "\n")) {
    if (line.starts_with(" bounds [")) {
      const Figure kilobytes = leading_number(after(title, "free="));
      heaps.push_back({.name = title.substr(0, title.find(':')),
                       .start = address_of(line),
                       .top = address_of(line.substr(line.rfind(',') + 1)),
                       .free = kilobytes ? Figure(*kilobytes * 1024) : std::nullopt});
    }
    title = line;
  }
  const Figure times_full = leading_number(after(report, "full_count="));
  for (CodeHeap& heap : heaps) {
    if (heaps.size() == 1 || times_full == 0) heap.times_full = times_full;
  }
  if (heaps.size() == 1) {
    heaps[0].blobs = leading_number(after(report, "total_blobs="));
    heaps[0].methods = leading_number(after(report, "nmethods="));
    heaps[0].adapters = leading_number(after(report, "adapters="));
  }
  return heaps;
}

std::optional<TableStatistics> parse_table(std::string_view report, std::string_view table) {
  report = after(report, std::string(table) + " statistics:");
  if (report.empty()) return std::nullopt;
  return TableStatistics{.buckets = number_of(report, "Number of buckets"),
                         .entries = number_of(report, "Number of entries"),
                         .footprint = leading_number(after(value_of(report, "Total footprint").value_or(""), "=")),
                         .largest_bucket = number_of(report, "Maximum bucket size"),
                         .average = decimal_of(report, "Average bucket size"),
                         .variance = decimal_of(report, "Variance of bucket size"),
                         .deviation = decimal_of(report, "Std. dev. of bucket size")};
}

std::vector<NativeMemory> parse_native_memory(std::string_view report) {
  std::vector<NativeMemory> uses;
  for (const std::string_view line : split(report, "\n")) {
    const Figure reserved = leading_number(after(line, "reserved="));
    const Figure committed = leading_number(after(line, "committed="));
    if (!reserved || !committed) continue;
    if (line.starts_with("Total:")) {
      uses.push_back({"Total", *reserved, *committed});
    } else if (line.starts_with('-')) {
      uses.push_back({trim(line.substr(1, line.find('(') - 1)), *reserved, *committed});
    } else if (trim(line).starts_with("(stack:") && !uses.empty()) {
      // The report counts stacks under "Thread", while the events keep them apart.
      uses.back().reserved -= *reserved;
      uses.back().committed -= *committed;
      uses.push_back({"Thread Stack", *reserved, *committed});
    }
  }
  return uses;
}

std::vector<LoaderStatistics> parse_loaders(std::string_view report) {
  std::vector<LoaderStatistics> loaders;
  for (const std::string_view line : split(report, "\n")) {
    // CLASS PARENT LOADER_DATA CLASSES CHUNKS BLOCKS TYPE, and below it maybe: CLASSES CHUNKS BLOCKS + hidden classes
    const std::vector<std::string_view> columns = split(line);
    if (columns.size() >= 7 && address_of(columns[0])) {
      loaders.push_back({.is_boot = address_of(columns[0]) == 0,
                         .loader_data = static_cast<uint64_t>(address_of(columns[2]).value_or(0)),
                         .ordinary = classes_of(std::span(columns).subspan(3))});
    } else if (columns.size() >= 5 && columns[3] == "+" && !loaders.empty()) {
      loaders.back().hidden = classes_of(columns);
    }
  }
  return loaders;
}

}  // namespace jfrnative::periodic
