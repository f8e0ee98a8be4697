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

  // After each rotation. Before it could stream, jdk.jfr named a finished chunk by the millisecond, and replaced any
  // other of that name.
  void keep_chunk_names_apart() const;

  // The bytes that jdk.jfr wants a class to have, when it is retransformed or before it is first defined.
  // Without `force`, an event that is disabled keeps its empty methods.
  Bytes instrument_again(Java java, jlong type_id, jclass type, ByteView class_file) const;
  Bytes instrument_at_load(Java java, jlong type_id, bool force, jclass superclass, bool in_boot_loader,
                           ByteView class_file) const;

 private:
  struct Request {
    jlong type_id;
    jclass type;
    bool force = false;
    bool in_boot_loader = false;
  };

  Bytes instrument(Java java, const char* name, const Request& request, ByteView bytes) const;

  GlobalRef upcalls_;
  bool takes_boot_flag_;
  bool can_stream_;
  const char* monitor_name_;
  const char* reset_descriptor_;
};

}  // namespace jfrnative::jdk
