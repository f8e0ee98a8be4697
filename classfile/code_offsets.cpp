#include "classfile/code_offsets.h"

#include "classfile/annotations.h"

namespace jfrnative::classfile {
namespace {

// The first frame type of each kind (JVMS 4.7.4).
enum FrameType : uint8_t {
  kSame = 0,
  kOneStackItem = 64,
  kReservedFrame = 128,
  kOneStackItemExtended = 247,
  kSameExtended = 251,
  kFullFrame = 255,
};
constexpr uint8_t kObjectType = 7;
constexpr uint8_t kUninitializedType = 8;

// The first target type of each kind that can occur in code (JVMS 4.7.20.1).
enum AnnotationTarget : uint8_t {
  kVariableTarget = 0x40,
  kCatchTarget = 0x42,
  kInstructionTarget = 0x43,
  kTypeArgumentTarget = 0x47,
  kLastTarget = 0x4B,
};

class Shifter {
 public:
  Shifter(Reader& in, Writer& out, size_t shift) : in_(in), out_(out), shift_(shift) {}

  // Each row is some offsets followed by some other bytes.
  void table(int offsets, size_t other_bytes) {
    for (int rows = count(); rows > 0; --rows) {
      for (int column = 0; column < offsets; ++column) offset();
      copy(other_bytes);
    }
  }

  // Only the first frame is placed from the start of the method; the others follow from it.
  void frames() {
    const int frames = count();
    for (int index = 0; index < frames; ++index) frame(index == 0 ? shift_ : 0);
  }

  void type_annotations() {
    for (int left = count(); left > 0; --left) {
      annotation_target();
      copy(size_t{2} * copy(1)[0]);  // the type path
      Reader ahead = in_;
      skip_annotation(ahead);
      copy(in_.rest().size() - ahead.rest().size());
    }
  }

 private:
  ByteView copy(size_t size) {
    const ByteView bytes = in_.take(size);
    out_.append(bytes);
    return bytes;
  }
  int count() { return Reader(copy(2)).u2(); }
  void put_offset(size_t offset) { out_.u2(checked_u2(offset, "bytes of code in one method")); }
  void offset() { put_offset(in_.u2() + shift_); }

  void frame(size_t shift) {
    const uint8_t type = in_.u1();
    if (type < kReservedFrame) return short_frame(type >= kOneStackItem, type % kOneStackItem + shift);
    if (type < kOneStackItemExtended) throw Error("a stack map frame has the unknown type {}", type);
    out_.u1(type);
    put_offset(in_.u2() + shift);
    if (type == kOneStackItemExtended) {
      verification_types(1);
    } else if (type == kFullFrame) {
      verification_types(count());
      verification_types(count());
    } else if (type > kSameExtended) {
      verification_types(type - kSameExtended);
    }
  }

  // These hold their distance in the type byte, for as long as it fits.
  void short_frame(bool has_stack_item, size_t distance) {
    if (distance < kOneStackItem) {
      out_.u1(static_cast<uint8_t>((has_stack_item ? kOneStackItem : kSame) + distance));
    } else {
      out_.u1(has_stack_item ? kOneStackItemExtended : kSameExtended);
      put_offset(distance);
    }
    if (has_stack_item) verification_types(1);
  }

  void verification_types(int left) {
    for (; left > 0; --left) {
      const uint8_t type = copy(1)[0];
      if (type == kObjectType) copy(2);
      if (type == kUninitializedType) offset();
    }
  }

  void annotation_target() {
    const uint8_t target = copy(1)[0];
    if (target < kVariableTarget || target > kLastTarget) {
      throw Error("a type annotation in code has the unknown target {}", target);
    }
    if (target < kCatchTarget) {
      table(1, 4);
    } else if (target < kInstructionTarget) {
      copy(2);
    } else {
      offset();
      if (target >= kTypeArgumentTarget) copy(1);
    }
  }

  Reader& in_;
  Writer& out_;
  size_t shift_;
};

}  // namespace

void shift_exception_table(Reader& in, Writer& out, size_t shift) {
  Shifter(in, out, shift).table(3, 2);
}

void shift_code_attribute(std::string_view name, Bytes& body, size_t shift) {
  Reader in(body);
  Writer out;
  Shifter shifter(in, out, shift);
  if (name == "StackMapTable") {
    shifter.frames();
  } else if (name == "LineNumberTable") {
    shifter.table(1, 2);
  } else if (name == "LocalVariableTable" || name == "LocalVariableTypeTable") {
    shifter.table(1, 8);
  } else if (name == "RuntimeVisibleTypeAnnotations" || name == "RuntimeInvisibleTypeAnnotations") {
    shifter.type_annotations();
  } else {
    return;
  }
  in.expect_end();
  body = out.finish();
}

}  // namespace jfrnative::classfile
