#pragma once

#include <cstddef>
#include <memory_resource>

// For what the program's threads allocate in bulk. malloc would keep the most that each thread's arena ever held, and
// after it has freed one large piece it keeps more of the VM's memory too.
namespace jfrnative {

// Takes large pieces from the kernel, and gives them straight back.
std::pmr::memory_resource* pages();

template <typename T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <typename Other>
  PageAllocator(const PageAllocator<Other>& /*other*/) {}  // containers convert it implicitly

  T* allocate(size_t count) { return std::pmr::polymorphic_allocator<T>(pages()).allocate(count); }
  void deallocate(T* items, size_t count) { std::pmr::polymorphic_allocator<T>(pages()).deallocate(items, count); }
  bool operator==(const PageAllocator&) const = default;
};

// For small things that are all freed at once.
class Arena : public std::pmr::monotonic_buffer_resource {
 public:
  Arena();
};

}  // namespace jfrnative
