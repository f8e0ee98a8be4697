#pragma once

#include "hotspot/vm_structs.h"
#include "jdk/references.h"
#include "support/hash_map.h"

namespace jfrnative::periodic {

// Finds a class loader by the address of its ClassLoaderData, which is how HotSpot's reports name it.
class LoaderIndex {
 public:
  // Goes through all loaded classes, so it knows the loaders that have defined one. Empty without JVMTI.
  LoaderIndex(jdk::Java java, const hotspot::VmStructs& vm);

  // Null if it is unknown, or was unloaded: its address may then be another's.
  jobject find(jdk::Java java, hotspot::Address loader_data) const;

 private:
  HashMap<hotspot::Address, jdk::WeakRef> loaders_;
};

}  // namespace jfrnative::periodic
