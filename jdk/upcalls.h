#pragma once

#include "jdk/references.h"

namespace jfrnative::jdk {

// The calls into jdk.jfr that differ between JDKs. A failed look-up makes an Error, which a running recording would
// show as the program's, so all are looked up together before anything records.
class Upcalls {
 public:
  explicit Upcalls(Java java);

  // Wakes the thread that asks shouldRotateDisk.
  void wake_periodic_task(Java java) const;
  // Empties the cache from which Java takes the keys of strings.
  void reset_string_pool(Java java) const;

  // The bytes that jdk.jfr wants a class to have, when it is retransformed or before it is first defined.
  // Without `force`, an event that is disabled keeps its empty methods.
  Bytes instrument_again(Java java, jlong type_id, jclass type, ByteView class_file) const;
  Bytes instrument_at_load(Java java, jlong type_id, bool force, jclass superclass, bool in_boot_loader,
                           ByteView class_file) const;

 private:
  Bytes instrument(Java java, const char* name, jlong type_id, jboolean force, bool in_boot_loader, jclass type,
                   ByteView bytes) const;

  GlobalRef upcalls_;
  bool takes_boot_flag_;
  const char* monitor_name_;
  const char* reset_descriptor_;
};

}  // namespace jfrnative::jdk
