#pragma once

#include <memory>
#include <vector>

#include "recorder/descriptor.h"
#include "recorder/type.h"
#include "support/hash_map.h"

namespace jfrnative {

// Works out the layouts of the `elements` that are not yet `known`. Throws an Error if they make no sense.
struct NewTypes {
  std::vector<std::unique_ptr<Type>> declared;
  std::vector<std::unique_ptr<Type>> array_elements;  // for arrays of references, which have no declared type
};
NewTypes build_types(const std::vector<Descriptor::Element>& elements,
                     const HashMap<uint64_t, std::unique_ptr<Type>>& known);

}  // namespace jfrnative
