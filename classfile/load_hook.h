#pragma once

#include <array>
#include <string_view>

#include "support/bytes.h"

// Plants a class-load hook in java.base, for a VM that offers none. Both functions throw an Error for a damaged class.
namespace jfrnative::classfile {

// The glue class that the planted calls go to.
inline constexpr const char* kDefinitionHookClass = "java/lang/ClassDefinitionHook";
// The callers of the natives that define classes: ClassLoader, and the JDK's back door to it, whose number varies.
inline constexpr std::array kClassDefiners{"java/lang/ClassLoader", "java/lang/System$1", "java/lang/System$2"};

// Sends those calls to the hook. Only constants change, so it may be done to a loaded class, and more than once.
Bytes redirect_class_definitions(ByteView class_file);

// Makes ClassLoader pass the hook these texts, in modified UTF-8, whenever a loader is made or asked for a class.
Bytes plant_attach_calls(ByteView class_loader, std::string_view jdk_version, std::string_view library);

}  // namespace jfrnative::classfile
