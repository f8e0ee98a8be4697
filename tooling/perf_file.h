#pragma once

#include <sys/types.h>

#include <string>

#include "support/file.h"
#include "support/mapping.h"

namespace jfrnative::tooling {

// Where the JDK's tools look, whatever TMPDIR and java.io.tmpdir say.
constexpr const char* kToolsDirectory = "/tmp";

// The file TMP/hsperfdata_USER/PID by which jps finds this process. It is removed with this object.
class PerfFile {
 public:
  // Throws an Error if the folder is a link, is not ours alone, or if the file is in use.
  PerfFile(const std::string& tmp, size_t size);
  PerfFile(const PerfFile&) = delete;
  PerfFile& operator=(const PerfFile&) = delete;
  ~PerfFile();

  Mapping map() const { return Mapping::shared(file_, 0, file_.size()); }
  // Removes the files that killed processes of this user left.
  void remove_stale_files() const;

 private:
  File directory_;
  std::string name_;
  File file_;
};

// Maps the file of another process, which may be in a container, for reading. Throws
// std::invalid_argument if there is none that we may open, and an Error if it is not a whole hsperfdata file.
Mapping map_perf_file(const std::string& tmp, pid_t pid);

}  // namespace jfrnative::tooling
