#pragma once

#include <string_view>

namespace jfrnative {

// Makes the one loaded library that contains the address `inside` call `replacement` in place of the function that it
// imports under this name. False if it imports none, or the system forbids the change. For 64-bit ELF.
bool redirect_import(const void* inside, std::string_view name, void* replacement);

}  // namespace jfrnative
