#pragma once

#include <deque>
#include <string>
#include <vector>

#include "recorder/descriptor.h"

namespace jfrnative::test {

// Builds metadata as jdk.jfr would store it. A field is "name type", where "*type" is a reference and "[type" an array.
class FakeMetadata {
 public:
  static constexpr uint64_t kSampleId = 100;
  static constexpr uint64_t kDataLossId = 101;

  FakeMetadata();
  FakeMetadata& add(uint64_t id, const std::string& name, const std::vector<std::string>& fields = {});
  Bytes whole() const { return Descriptor::encode({"root", {}, {{"metadata", {}, types_}}}); }
  Bytes last_type() const { return Descriptor::encode_type(types_.back()); }

 private:
  std::string_view keep(std::string text) { return strings_.emplace_back(std::move(text)); }

  std::deque<std::string> strings_;
  std::vector<Descriptor::Element> types_;
};

}  // namespace jfrnative::test
