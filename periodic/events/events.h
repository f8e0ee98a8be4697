#pragma once

#include "periodic/vm/flags.h"

// One function for each periodic event. It is called only if the VM has the source that catalogue.cpp names for it.
namespace jfrnative::periodic {

class Request;
using Take = void(Request&);

// machine_events.cpp
Take take_os_information, take_cpu_information, take_virtualization, take_time_stamp_counter, take_cpu_load,
    take_context_switch_rate, take_physical_memory, take_swap_space, take_resident_set, take_network_utilization,
    take_native_libraries, take_system_processes;

// launch_events.cpp
Take take_environment, take_jvm_information, take_system_properties, take_java_agents, take_native_agents;
void take_flags_of_kind(Request& request, Flags::Kind kind);
template <Flags::Kind kind>
void take_flags(Request& request) {
  take_flags_of_kind(request, kind);
}

// thread_events.cpp
Take take_thread_statistics, take_own_cpu_load, take_thread_cpu_load, take_thread_allocations, take_thread_dump,
    take_monitor_statistics;

// class_events.cpp
Take take_class_loading_statistics, take_class_loader_statistics;

// module_events.cpp
Take take_module_reads, take_module_exports;

// memory_events.cpp
Take take_heap_usage, take_heap_pool_usage, take_gc_configuration, take_heap_configuration, take_survivor_configuration,
    take_tlab_configuration, take_young_configuration, take_native_memory, take_native_memory_total;

// object_counts.cpp
Take take_object_counts;

// table_events.cpp
Take take_string_table, take_symbol_table, take_placeholder_table, take_loader_constraints_table,
    take_protection_domain_table;

// compiler_events.cpp
Take take_compiler_configuration, take_compiler_statistics, take_code_cache_configuration, take_code_cache_statistics,
    take_sweeper_configuration;

}  // namespace jfrnative::periodic
