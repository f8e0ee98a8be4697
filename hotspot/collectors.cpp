#include "hotspot/collectors.h"

namespace jfrnative::hotspot {

Collectors name_collectors(const VmStructs& vm) {
  if (vm.flag_is_on("UseSerialGC")) return {"DefNew", "SerialOld"};
  if (vm.flag_is_on("UseParallelGC")) return {"ParallelScavenge", "ParallelOld"};
  if (vm.flag_is_on("UseG1GC")) return {"G1New", "G1Old", "G1Full"};
  if (vm.flag_is_on("UseConcMarkSweepGC")) return {"ParNew", "ConcurrentMarkSweep"};
  if (vm.flag_is_on("UseShenandoahGC")) return {"N/A", "Shenandoah"};
  if (!vm.flag_is_on("UseZGC")) return {"N/A", "N/A"};
  // Generations came as a choice, which was later taken away.
  const bool has_generations = vm.flag("ZGenerational") != nullptr ? vm.flag_is_on("ZGenerational")
                                                                   : vm.flag("ZCollectionIntervalMinor") != nullptr;
  return has_generations ? Collectors{"ZGC Minor", "ZGC Major"} : Collectors{"N/A", "Z"};
}

}  // namespace jfrnative::hotspot
