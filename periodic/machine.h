#pragma once

#include <cstdint>

// What jdk.jfr asks the VM for its container events.
namespace jfrnative::periodic {

bool is_containerized();
// In bytes, whatever the container's limits.
int64_t host_total_memory();
int64_t host_total_swap();

}  // namespace jfrnative::periodic
