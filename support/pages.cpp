#include "support/pages.h"

#include <sys/mman.h>

#include <new>

namespace jfrnative {
namespace {

constexpr size_t kSmallestMappedPiece = 64 << 10;

class Pages final : public std::pmr::memory_resource {
  void* do_allocate(size_t size, size_t alignment) override {
    if (size < kSmallestMappedPiece) return std::pmr::new_delete_resource()->allocate(size, alignment);
    void* piece = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (piece == MAP_FAILED) throw std::bad_alloc();
    return piece;
  }

  void do_deallocate(void* piece, size_t size, size_t alignment) override {
    if (size < kSmallestMappedPiece) return std::pmr::new_delete_resource()->deallocate(piece, size, alignment);
    munmap(piece, size);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* pages() {
  static auto* const resource = new Pages;  // threads record until the very end
  return resource;
}

Arena::Arena() : monotonic_buffer_resource(kSmallestMappedPiece, pages()) {}

}  // namespace jfrnative
