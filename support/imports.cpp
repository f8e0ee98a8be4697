#include "support/imports.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <span>

namespace jfrnative {
namespace {

class LoadedObject {
 public:
  explicit LoadedObject(const dl_phdr_info& info) : base_(info.dlpi_addr), headers_(info.dlpi_phdr, info.dlpi_phnum) {}

  const Elf64_Phdr* segment(Elf64_Word type, uintptr_t address) const {
    const auto found = std::ranges::find_if(headers_, [&](const Elf64_Phdr& header) {
      return header.p_type == type && address - (base_ + header.p_vaddr) < header.p_memsz;
    });
    return found == headers_.end() ? nullptr : &*found;
  }

  bool redirect(std::string_view name, void* replacement) const {
    const auto* symbols = table<Elf64_Sym>(DT_SYMTAB);
    const auto* names = table<char>(DT_STRTAB);
    bool found = false;
    // A library that was linked without a procedure linkage table has its imports among the other relocations.
    for (const auto& [start, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
      for (const Elf64_Rela& entry : std::span(table<Elf64_Rela>(start), dynamic(size) / sizeof(Elf64_Rela))) {
        const size_t symbol = ELF64_R_SYM(entry.r_info);
        if (symbol == 0 || symbols[symbol].st_shndx != SHN_UNDEF || name != names + symbols[symbol].st_name) continue;
        found |= store(base_ + entry.r_offset, replacement);
      }
    }
    return found;
  }

 private:
  uint64_t dynamic(int64_t tag) const {
    const auto header = std::ranges::find(headers_, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
    if (header == headers_.end()) return 0;
    const auto* entry = reinterpret_cast<const Elf64_Dyn*>(base_ + header->p_vaddr);
    while (entry->d_tag != DT_NULL && entry->d_tag != tag) entry++;
    return entry->d_tag == tag ? entry->d_un.d_val : 0;
  }

  // Some loaders add the base to these, and some do not.
  template <typename Element>
  const Element* table(int64_t tag) const {
    const uint64_t address = dynamic(tag);
    return reinterpret_cast<const Element*>(address < base_ ? base_ + address : address);
  }

  bool store(uintptr_t slot, void* value) const {
    const uintptr_t page_size = getpagesize();
    const uintptr_t page = slot / page_size * page_size;
    // The loader has protected the whole pages of this segment.
    const bool is_protected = segment(PT_GNU_RELRO, page + page_size - 1) != nullptr;
    if (mprotect(reinterpret_cast<void*>(page), page_size, PROT_READ | PROT_WRITE) != 0) return false;
    std::atomic_ref(*reinterpret_cast<void**>(slot)).store(value);
    if (is_protected) mprotect(reinterpret_cast<void*>(page), page_size, PROT_READ);
    return true;
  }

  uintptr_t base_;
  std::span<const Elf64_Phdr> headers_;
};

}  // namespace

bool redirect_import(const void* inside, std::string_view name, void* replacement) {
  auto visit = [&](const LoadedObject& object) {
    return object.segment(PT_LOAD, reinterpret_cast<uintptr_t>(inside)) && object.redirect(name, replacement);
  };
  const auto forward = [](dl_phdr_info* info, size_t /*size*/, void* visitor) -> int {
    return (*static_cast<decltype(visit)*>(visitor))(LoadedObject(*info));
  };
  return dl_iterate_phdr(forward, &visit) != 0;
}

}  // namespace jfrnative
