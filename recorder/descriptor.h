#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/bytes.h"

namespace jfrnative {

// The body of a metadata event: a tree like an XML document's, over a table of strings.
class Descriptor {
 public:
  struct Element {
    std::string_view name;
    std::vector<std::pair<std::string_view, std::string_view>> attributes;
    std::vector<Element> children;

    // Empty if it is absent.
    std::string_view attribute(std::string_view key) const;
    // Throws an Error unless it is a number.
    uint64_t number(std::string_view key) const;
  };

  // Throws an Error if the bytes are damaged.
  explicit Descriptor(ByteView bytes);
  Descriptor(Descriptor&&) = default;
  Descriptor& operator=(Descriptor&&) = default;

  // The "class" elements. Ones that are added may point into another Descriptor, for as long as that lives.
  std::vector<Element>& types() { return root_.children.front().children; }
  Bytes encode() const { return encode(root_); }
  // A descriptor of one type alone.
  static Bytes encode_type(const Element& type);
  static Bytes encode(const Element& root);

 private:
  std::vector<std::string> strings_;
  Element root_;
};

}  // namespace jfrnative
