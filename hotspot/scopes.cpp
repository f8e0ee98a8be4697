#include "hotspot/scopes.h"

#include <algorithm>

namespace jfrnative::hotspot {

Scopes::Scopes(Layout& layout)
    : tables_apart_(layout.has("nmethod", "_immutable_data")),
      // The encoding is not exported, but this field got its name in the release that changed it.
      byte_excess_(layout.has("GrowableArrayBase", "_capacity") ? 1 : 0),
      descriptor_size_(layout.size("PcDesc")),
      descriptor_pc_(layout.offset("PcDesc", "_pc_offset")),
      descriptor_scope_(layout.offset("PcDesc", "_scope_decode_offset")),
      descriptors_(layout.offset("nmethod", "_scopes_pcs_offset")) {
  if (tables_apart_) {
    code_ = layout.offset("CodeBlob", "_code_offset");
    scopes_ = layout.offset("nmethod", "_scopes_data_offset");
    methods_ = layout.offset("CodeBlob", "_relocation_size");
    constant_data_ = layout.offset("nmethod", "_immutable_data");
    constant_size_ = layout.offset("nmethod", "_immutable_data_size");
    mutable_data_ = layout.offset("CodeBlob", "_mutable_data");
    mutable_size_ = layout.offset("CodeBlob", "_mutable_data_size");
  } else {
    code_ = layout.offset("CodeBlob", "_code_begin");
    scopes_ = layout.offset("CompiledMethod", "_scopes_data_begin");
    methods_ = layout.offset("nmethod", "_metadata_offset");
    descriptors_end_ = layout.offset("nmethod", "_dependencies_offset");
  }
  layout.expect(layout.structs().type_of("nmethod", "_scopes_pcs_offset") == "int");
}

Scopes::Tables Scopes::tables(Address nmethod) const {
  auto at = [nmethod](Address base, Offset field) { return base + load<int32_t>(nmethod + field); };
  if (tables_apart_) {
    const Address constant = load(nmethod + constant_data_);
    const Address changing = load(nmethod + mutable_data_);
    return {.code = at(nmethod, code_),
            .descriptors = {at(constant, descriptors_), at(constant, scopes_)},
            .scopes = {at(constant, scopes_), at(constant, constant_size_)},
            .methods = {at(changing, methods_), at(changing, mutable_size_)}};
  }
  const Address scopes = load(nmethod + scopes_);
  return {.code = load(nmethod + code_),
          .descriptors = {at(nmethod, descriptors_), at(nmethod, descriptors_end_)},
          .scopes = {scopes, at(nmethod, descriptors_)},
          .methods = {at(nmethod, methods_), scopes}};
}

Address Scopes::find_scope(const Tables& tables, Address pc) const {
  const auto wanted = static_cast<int32_t>(pc - tables.code);
  Address low = 0;
  Address high = (tables.descriptors.end - tables.descriptors.begin) / descriptor_size_;
  while (low < high) {
    const Address middle = (low + high) / 2;
    const Address descriptor = tables.descriptors.begin + middle * descriptor_size_;
    const auto found = load<int32_t>(descriptor + descriptor_pc_);
    if (found == wanted) return load<uint32_t>(descriptor + descriptor_scope_);
    if (found < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return 0;
}

// Pack200's UNSIGNED5: up to five bytes, each worth 64 times the one before, ending with one below 192.
bool Scopes::read_number(Range& input, uint32_t& number) const {
  number = 0;
  for (int shift = 0; input.begin < input.end; shift += 6) {
    const uint32_t byte = load<uint8_t>(input.begin++);
    number += (byte - byte_excess_) << shift;
    if (byte < 192 || shift == 24) return true;
  }
  return false;
}

bool Scopes::expand(const CallSite& site, Address method, std::vector<RawFrame>& out) const {
  const Tables in = tables(site.nmethod);
  Address scope = find_scope(in, site.nmethod + site.offset);
  if (!scope) out.push_back({method, 0});  // the wrapper of a native method has no scopes
  while (scope) {
    Range input{in.scopes.begin + scope, in.scopes.end};
    uint32_t caller = 0, method_number = 0, bci_plus_one = 0;
    if (!read_number(input, caller) || !read_number(input, method_number) || !read_number(input, bci_plus_one)) {
      return false;
    }
    const Address slot = in.methods.begin + (Address{method_number} - 1) * kWord;
    if (caller >= scope || slot < in.methods.begin || slot >= in.methods.end) return false;
    // A synchronized method takes its lock at index -1.
    out.push_back({load(slot), std::max(bci_plus_one, 1U) - 1, FrameType::kInlined});
    scope = caller;
  }
  out.back().type = FrameType::kCompiled;
  return out.back().method == method;
}

}  // namespace jfrnative::hotspot
