#pragma once

#include <string>
#include <string_view>

namespace jfrnative {

// What cannot be converted, such as half a surrogate pair, becomes U+FFFD.
std::string to_utf8(std::u16string_view text);
std::u16string to_utf16(std::string_view utf8);

// From the encoding of JNI, JVMTI and class files, which differs for NUL and beyond U+FFFF.
std::string from_modified_utf8(std::string_view text);
std::string to_modified_utf8(std::string_view utf8);

}  // namespace jfrnative
