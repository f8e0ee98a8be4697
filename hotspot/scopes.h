#pragma once

#include <vector>

#include "hotspot/code_cache.h"
#include "hotspot/frame.h"
#include "hotspot/layout.h"

namespace jfrnative::hotspot {

// Reads the compilers' debug information, which tells what methods are inlined at a call site.
class Scopes {
 public:
  explicit Scopes(Layout& layout);

  // Appends the frames at `site`, innermost first. False unless they parse and end in `method`, the nmethod's own.
  bool expand(const CallSite& site, Address method, std::vector<RawFrame>& out) const;

 private:
  struct Range {
    Address begin, end;
  };
  struct Tables {
    Address code;
    Range descriptors, scopes, methods;
  };
  Tables tables(Address nmethod) const;
  // Where the innermost scope is in Tables::scopes, or 0.
  Address find_scope(const Tables& tables, Address pc) const;
  bool read_number(Range& input, uint32_t& number) const;

  // Newer VMs keep the tables outside the code cache.
  bool tables_apart_;
  // Newer VMs add one to each byte of a number, so that none is zero.
  uint32_t byte_excess_;
  Offset descriptor_size_, descriptor_pc_, descriptor_scope_, descriptors_;
  Offset code_, scopes_, descriptors_end_ = 0, methods_;
  Offset constant_data_ = 0, constant_size_ = 0, mutable_data_ = 0, mutable_size_ = 0;
};

}  // namespace jfrnative::hotspot
