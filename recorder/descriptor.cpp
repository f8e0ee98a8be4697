#include "recorder/descriptor.h"

#include <charconv>

#include "repository/encoding.h"
#include "support/error.h"
#include "support/hash_map.h"
#include "support/unicode.h"

namespace jfrnative {
namespace {

using Element = Descriptor::Element;

constexpr int kDeepestElement = 8;

class ElementParser {
 public:
  ElementParser(Reader& in, const std::vector<std::string>& strings)
      : in_(in), strings_(strings), items_left_(in.remaining()) {}

  void parse(Element& element, int depth) {
    if (depth > kDeepestElement) in_.fail();
    element.name = string();
    element.attributes.resize(count());
    for (auto& [key, value] : element.attributes) {
      key = string();
      value = string();
    }
    element.children.resize(count());
    for (Element& child : element.children) parse(child, depth + 1);
  }

 private:
  // Each item takes a byte at least, so damaged counts cannot ask for more memory than the input warrants.
  size_t count() {
    const uint64_t count = in_.varint();
    if (count > items_left_) in_.fail();
    if (in_.failed()) return 0;
    items_left_ -= count;
    return count;
  }

  std::string_view string() {
    const uint64_t index = in_.varint();
    if (index < strings_.size()) return strings_[index];
    in_.fail();
    return {};
  }

  Reader& in_;
  const std::vector<std::string>& strings_;
  size_t items_left_;
};

class ElementEncoder {
 public:
  void add(const Element& element) {
    add(element.name);
    append_varint(tree_, element.attributes.size());
    for (const auto& [key, value] : element.attributes) {
      add(key);
      add(value);
    }
    append_varint(tree_, element.children.size());
    for (const Element& child : element.children) add(child);
  }

  Bytes finish() const {
    Bytes bytes;
    append_varint(bytes, indexes_.size());
    append_bytes(bytes, strings_);
    append_bytes(bytes, tree_);
    return bytes;
  }

 private:
  void add(std::string_view text) {
    const auto [entry, is_new] = indexes_.try_emplace(text, indexes_.size());
    if (is_new) append_string(strings_, to_utf16(text));
    append_varint(tree_, entry->second);
  }

  HashMap<std::string_view, size_t> indexes_;
  Bytes strings_;
  Bytes tree_;
};

}  // namespace

std::string_view Descriptor::Element::attribute(std::string_view key) const {
  for (const auto& [candidate, value] : attributes) {
    if (candidate == key) return value;
  }
  return {};
}

uint64_t Descriptor::Element::number(std::string_view key) const {
  const std::string_view text = attribute(key);
  uint64_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec != std::errc()) {
    throw Error("the metadata is damaged: a {} has no {}", name, key);
  }
  return value;
}

Descriptor::Descriptor(ByteView bytes) {
  Reader in(bytes);
  for (uint64_t left = in.varint(); left > 0 && !in.failed(); left--) strings_.push_back(in.string());
  ElementParser(in, strings_).parse(root_, 0);
  if (in.failed() || root_.children.empty() || root_.children.front().name != "metadata") {
    throw Error("the metadata is damaged");
  }
}

Bytes Descriptor::encode(const Element& root) {
  ElementEncoder encoder;
  encoder.add(root);
  return encoder.finish();
}

Bytes Descriptor::encode_type(const Element& type) {
  return encode({"root", {}, {{"metadata", {}, {type}}}});
}

}  // namespace jfrnative
