#include "tooling/code_map.h"

#include <algorithm>
#include <array>

#include "classfile/descriptor.h"
#include "support/log.h"

namespace jfrnative::tooling {
namespace {

bool succeeds(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    warn("jit-map: {}", error.what());
    return false;
  }
}

// A name may hold any character, but a line feed or a NUL would end it in the files.
void replace_control_characters(std::string& text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, '?');
}

std::string with_dots(std::string_view class_name) {
  std::string name(class_name);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string source_type_name(std::string_view type) {
  constexpr std::string_view kLetters = "ZBCSIJFDV";
  constexpr std::array kNames = {"boolean", "byte", "char", "short", "int", "long", "float", "double", "void"};
  const size_t dimensions = type.find_first_not_of('[');
  type.remove_prefix(dimensions);
  const size_t primitive = kLetters.find(type.front());
  std::string name = primitive < kNames.size() ? kNames[primitive] : with_dots(type.substr(1, type.size() - 2));
  for (size_t i = 0; i < dimensions; i++) name += "[]";
  return name;
}

}  // namespace

void CodeMap::add_sink(const std::function<std::unique_ptr<CodeSink>()>& open) {
  const std::lock_guard lock(mutex_);
  succeeds([&] { sinks_.push_back(open()); });
}

bool CodeMap::has_sinks() {
  const std::lock_guard lock(mutex_);
  return !sinks_.empty();
}

void CodeMap::load(Code code) {
  if (code.instructions.empty()) return;
  replace_control_characters(code.name);
  for (CodeLine& line : code.lines) replace_control_characters(line.file);
  std::ranges::stable_sort(code.lines, {}, &CodeLine::address);
  const auto repeats = std::ranges::unique(
      code.lines, [](const CodeLine& a, const CodeLine& b) { return a.line == b.line && a.file == b.file; });
  code.lines.erase(repeats.begin(), repeats.end());

  const std::lock_guard lock(mutex_);
  tell_sinks([&](CodeSink& sink) { sink.load(code); });
}

void CodeMap::unload(uintptr_t address) {
  const std::lock_guard lock(mutex_);
  tell_sinks([&](CodeSink& sink) { sink.unload(address); });
}

void CodeMap::finish() {
  const std::lock_guard lock(mutex_);
  tell_sinks(&CodeSink::finish);
  sinks_.clear();
}

void CodeMap::tell_sinks(const std::function<void(CodeSink&)>& tell) {
  std::erase_if(sinks_, [&](const auto& sink) { return !succeeds([&] { tell(*sink); }); });
}

std::string method_code_name(std::string_view class_name, std::string_view method, std::string_view descriptor) {
  const classfile::MethodType type = classfile::parse_method_descriptor(descriptor);
  std::string parameters;
  for (const std::string_view parameter : type.parameters) {
    parameters += (parameters.empty() ? "" : ", ") + source_type_name(parameter);
  }
  return fmt::format("{} {}.{}({})", source_type_name(type.result), with_dots(class_name), method, parameters);
}

}  // namespace jfrnative::tooling
