#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "tooling/code_sink.h"

namespace jfrnative::tooling {

// Tells system profilers what the VM's generated code is. Thread-safe. A sink that fails is reported and dropped.
class CodeMap {
 public:
  CodeMap() = default;
  CodeMap(const CodeMap&) = delete;
  CodeMap& operator=(const CodeMap&) = delete;
  ~CodeMap() { finish(); }

  void add_sink(const std::function<std::unique_ptr<CodeSink>()>& open);
  bool has_sinks();
  // The lines may come in any order.
  void load(Code code);
  void unload(uintptr_t address);
  // Later calls do nothing.
  void finish();

 private:
  void tell_sinks(const std::function<void(CodeSink&)>& tell);

  std::mutex mutex_;
  std::vector<std::unique_ptr<CodeSink>> sinks_;
};

// As HotSpot's own perf map has it: "int java.lang.String.indexOf(int, int)". The class is given as "java/lang/String".
std::string method_code_name(std::string_view class_name, std::string_view method, std::string_view descriptor);

}  // namespace jfrnative::tooling
