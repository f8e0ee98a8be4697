#include "patch.h"

#include <fcntl.h>

#include <algorithm>

#include "classfile/load_hook.h"
#include "installation.h"
#include "jdk/glue_classes.h"
#include "support/error.h"
#include "support/file.h"
#include "support/unicode.h"

namespace jfrnative::cli {
namespace {

constexpr mode_t kReadableByAll = 0644;

void write_class(const std::filesystem::path& folder, std::string_view name, ByteView bytes) {
  const std::filesystem::path path = folder / fmt::format("{}.class", name);
  std::filesystem::create_directories(path.parent_path());
  File(path, O_WRONLY | O_CREAT | O_EXCL, kReadableByAll).write(bytes);
}

Bytes patched(const Trial& jdk, std::string_view name, ByteView original) {
  const std::string library = installed_library("libjfrnative.so");
  try {
    Bytes redirected = classfile::redirect_class_definitions(original);
    if (name != classfile::kClassDefiners[0]) return redirected;
    return classfile::plant_attach_calls(redirected, to_modified_utf8(jdk.answer("version").value_or("")),
                                         to_modified_utf8(library));
  } catch (const Error& error) {
    throw Error("cannot rewrite {}.class of {}: {}", name, jdk.answer("home").value_or("the JDK"), error.what());
  }
}

}  // namespace

Words steps_for_patch() {
  Words steps{"describe"};
  for (const char* name : classfile::kClassDefiners) steps.insert(steps.end(), {"copy", name});
  return steps;
}

std::string write_patch(const Trial& jdk, const std::filesystem::path& folder) {
  if (!jdk.answer(classfile::kClassDefiners[0])) throw Error("this VM does not show the class file of ClassLoader");
  for (const char* name : classfile::kClassDefiners) {
    if (const auto original = jdk.answer(name)) write_class(folder, name, patched(jdk, name, bytes_of(*original)));
  }
  for (const jdk::GlueClass& glue : jdk::glue_classes()) {
    if (glue.name == classfile::kDefinitionHookClass) write_class(folder, glue.name, bytes_of(glue.bytes));
  }
  return patch_flag(folder);
}

std::string patch_flag(const std::filesystem::path& folder) {
  if (folder.native().contains(':')) {
    throw Error("a VM cannot use {}, since --patch-module ends the path at its first ':'", folder.native());
  }
  return "--patch-module=java.base=" + folder.native();
}

bool is_patch(const std::filesystem::path& folder) {
  const auto path_of = [&](std::string_view name) { return folder / fmt::format("{}.class", name); };
  const std::filesystem::path hook = path_of(classfile::kDefinitionHookClass);
  if (!exists(hook)) return false;
  return std::ranges::all_of(std::filesystem::recursive_directory_iterator(folder), [&](const auto& entry) {
    return entry.is_directory() || entry.path() == hook ||
           std::ranges::count(classfile::kClassDefiners, entry.path(), path_of) > 0;
  });
}

}  // namespace jfrnative::cli
