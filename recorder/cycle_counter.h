#pragma once

#include <cstdint>

// All that the clock knows of the CPU.
namespace jfrnative {

#if defined(__x86_64__)
// The kernel's name for the counter. It uses it as its own clock only if it is steady and the same on all cores.
inline constexpr const char* kCycleCounterClockSource = "tsc\n";

inline uint64_t read_cycle_counter() {
  return __builtin_ia32_rdtsc();
}
#else
inline constexpr const char* kCycleCounterClockSource = "none";

inline uint64_t read_cycle_counter() {
  return 0;
}
#endif

}  // namespace jfrnative
