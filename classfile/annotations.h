#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "classfile/class_file.h"

namespace jfrnative::classfile {

struct Annotation {
  struct Element {
    std::string_view name;
    char kind = 0;          // the tag of JVMS 4.7.16.1, such as 'Z' or 's'
    uint16_t constant = 0;  // in the pool; 0 for arrays, enums and nested annotations
  };
  std::string_view type;  // a descriptor
  std::vector<Element> elements;
};

// The annotations that are visible at run time, from the attributes of a class, a field or a method.
std::vector<Annotation> read_annotations(const ConstantPool& pool, const Attributes& attributes);

// Moves past an annotation's type and elements.
void skip_annotation(Reader& in);

}  // namespace jfrnative::classfile
