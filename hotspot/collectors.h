#pragma once

#include "hotspot/vm_structs.h"

namespace jfrnative::hotspot {

// The names that recordings give to the collectors in use.
struct Collectors {
  const char* young;
  const char* old;
  const char* full = old;  // of the whole heap, in one pause
};
Collectors name_collectors(const VmStructs& vm);

}  // namespace jfrnative::hotspot
