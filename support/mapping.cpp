#include "support/mapping.h"

#include <sys/mman.h>

#include "support/error.h"

namespace jfrnative {

Mapping::Mapping(const File& file, uint64_t offset, size_t size, int protection, int flags) {
  if (size == 0) return;
  void* address = mmap(nullptr, size, protection, flags, file.descriptor(), static_cast<off_t>(offset));
  if (address == MAP_FAILED) throw_errno("cannot map {} bytes of {}", size, file ? file.path() : "memory");
  bytes_ = {static_cast<uint8_t*>(address), size};
}

Mapping Mapping::anonymous(size_t size) {
  return {File(), 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS};
}

Mapping Mapping::shared(const File& file, uint64_t offset, size_t size) {
  return {file, offset, size, PROT_READ | PROT_WRITE, MAP_SHARED};
}

Mapping Mapping::read_only(const File& file, uint64_t offset, size_t size) {
  return {file, offset, size, PROT_READ, MAP_SHARED};
}

Mapping::~Mapping() {
  if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

}  // namespace jfrnative
