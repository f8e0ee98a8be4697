#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/reports.h"

// HotSpot's hash tables.
namespace jfrnative::periodic {
namespace {

void emit_table(Request& request, std::string_view command, std::string_view name) {
  const std::optional<TableStatistics> table = parse_table(request.run_command(command), name);
  if (!table) return;
  request.emit({{"bucketCount", table->buckets},
                {"entryCount", table->entries},
                {"totalFootprint", table->footprint},
                {"bucketCountMaximum", table->largest_bucket},
                {"bucketCountAverage", table->average},
                {"bucketCountVariance", table->variance},
                {"bucketCountStandardDeviation", table->deviation}});
}

}  // namespace

void take_string_table(Request& request) {
  emit_table(request, "VM.stringtable", "StringTable");
}

void take_symbol_table(Request& request) {
  emit_table(request, "VM.symboltable", "SymbolTable");
}

void take_placeholder_table(Request& request) {
  emit_table(request, "VM.systemdictionary", "Placeholder Table");
}

void take_loader_constraints_table(Request& request) {
  emit_table(request, "VM.systemdictionary", "LoaderConstraints Table");
}

void take_protection_domain_table(Request& request) {
  emit_table(request, "VM.systemdictionary", "ProtectionDomainCache Table");
}

}  // namespace jfrnative::periodic
