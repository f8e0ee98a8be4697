#include "classfile/annotations.h"

namespace jfrnative::classfile {
namespace {

// Bounds the recursion, which runs on whatever stack the loading thread has left.
constexpr int kDeepestNesting = 64;

void skip_nested_annotation(Reader& in, int depth);

uint16_t read_element_value(Reader& in, uint8_t kind, int depth) {
  if (depth > kDeepestNesting) throw Error("annotations are nested more than {} deep", kDeepestNesting);
  switch (kind) {
    case 'e':
      in.take(4);
      return 0;
    case '@':
      skip_nested_annotation(in, depth + 1);
      return 0;
    case '[':
      for (int left = in.u2(); left > 0; --left) read_element_value(in, in.u1(), depth + 1);
      return 0;
    default:
      return in.u2();
  }
}

void skip_nested_annotation(Reader& in, int depth) {
  in.u2();
  for (int left = in.u2(); left > 0; --left) {
    in.u2();
    read_element_value(in, in.u1(), depth);
  }
}

}  // namespace

void skip_annotation(Reader& in) {
  skip_nested_annotation(in, 0);
}

std::vector<Annotation> read_annotations(const ConstantPool& pool, const Attributes& attributes) {
  std::vector<Annotation> annotations;
  const Attribute* attribute = find_attribute(pool, attributes, "RuntimeVisibleAnnotations");
  if (!attribute) return annotations;
  Reader in(attribute->body);
  for (int left = in.u2(); left > 0; --left) {
    Annotation& annotation = annotations.emplace_back();
    annotation.type = pool.utf8(in.u2());
    for (int elements = in.u2(); elements > 0; --elements) {
      const std::string_view name = pool.utf8(in.u2());
      const uint8_t kind = in.u1();
      annotation.elements.push_back({name, static_cast<char>(kind), read_element_value(in, kind, 0)});
    }
  }
  return annotations;
}

}  // namespace jfrnative::classfile
