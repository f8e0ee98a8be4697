#pragma once

#include <string_view>

#include "classfile/big_endian.h"

// Adds `shift` to whatever names an instruction by its offset from the start of a method.
namespace jfrnative::classfile {

void shift_exception_table(Reader& in, Writer& out, size_t shift);

// Leaves alone the attributes that the JVM specification does not define.
void shift_code_attribute(std::string_view name, Bytes& body, size_t shift);

}  // namespace jfrnative::classfile
