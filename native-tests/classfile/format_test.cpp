#include <gtest/gtest.h>

#include <random>

#include "classfile/annotations.h"
#include "classfile/class_file.h"
#include "classfile/code_offsets.h"
#include "fixture.h"

namespace jfrnative::classfile {
namespace {

Bytes shifted(std::string_view name, Bytes body) {
  shift_code_attribute(name, body, 8);
  return body;
}

TEST(Format, ShiftsEveryKindOfOffset) {
  EXPECT_EQ(shifted("StackMapTable", {0, 2, 55, 3}), (Bytes{0, 2, 63, 3}));
  EXPECT_EQ(shifted("StackMapTable", {0, 1, 56}), (Bytes{0, 1, 251, 0, 64}));
  EXPECT_EQ(shifted("StackMapTable", {0, 1, 127, 8, 0, 4}), (Bytes{0, 1, 247, 0, 71, 8, 0, 12}));
  EXPECT_EQ(shifted("StackMapTable", {0, 1, 255, 0, 1, 0, 1, 7, 0, 5, 0, 1, 8, 0, 0}),
            (Bytes{0, 1, 255, 0, 9, 0, 1, 7, 0, 5, 0, 1, 8, 0, 8}));
  EXPECT_EQ(shifted("LocalVariableTypeTable", {0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6}),
            (Bytes{0, 1, 0, 10, 0, 3, 0, 4, 0, 5, 0, 6}));
  EXPECT_EQ(shifted("RuntimeVisibleTypeAnnotations", {0, 1, 0x40, 0, 1, 0, 2, 0, 3, 0, 4, 1, 3, 0, 0, 9, 0, 0}),
            (Bytes{0, 1, 0x40, 0, 1, 0, 10, 0, 3, 0, 4, 1, 3, 0, 0, 9, 0, 0}));
  EXPECT_EQ(shifted("RuntimeInvisibleTypeAnnotations", {0, 2, 0x42, 0, 1, 0, 0, 9, 0, 0, 0x47, 0, 1, 2, 0, 0, 9, 0, 0}),
            (Bytes{0, 2, 0x42, 0, 1, 0, 0, 9, 0, 0, 0x47, 0, 9, 2, 0, 0, 9, 0, 0}));
  EXPECT_EQ(shifted("Unknown", {1, 2, 3}), (Bytes{1, 2, 3}));
}

TEST(Format, RefusesEndlessNestingOfAnnotations) {
  Writer out;
  out.u2(1).u2(1).u2(1);
  for (int depth = 0; depth < 100000; ++depth) out.u1('[').u2(1);
  const Bytes annotation = out.u1('Z').u2(1).finish();
  Reader in(annotation);
  EXPECT_THROW(skip_annotation(in), Error);
}

TEST(Format, WritesWhatItReadAndRefusesEveryTruncation) {
  const Bytes whole = fixture("Busy");
  EXPECT_EQ(ClassFile(whole).write(), whole);
  for (size_t size = 0; size < whole.size(); ++size) {
    ASSERT_THROW(as_event(Bytes(whole.begin(), whole.begin() + size)), Error) << size;
  }
}

TEST(Format, ADamagedClassIsRefusedOrRewrittenWhole) {
  std::mt19937 random(1);
  for (const std::string name : {"Busy", "Unregistered", "Natives"}) {
    const Bytes whole = fixture(name);
    int rewritten = 0;
    for (int round = 0; round < 2000; ++round) {
      Bytes damaged = whole;
      for (auto left = 1 + random() % 3; left > 0; --left) {
        damaged[random() % damaged.size()] = static_cast<uint8_t>(random());
      }
      Bytes result;
      try {
        read_names(damaged);
        read_event_traits(damaged);
        result = name == "Natives" ? with_wrappers(damaged) : as_event(damaged);
      } catch (const Error&) {
        continue;
      }
      ASSERT_EQ(ClassFile(result).write(), result) << name << round;
      ++rewritten;
    }
    EXPECT_GT(rewritten, 100) << name;
    EXPECT_LT(rewritten, 1900) << name;
  }
}

}  // namespace
}  // namespace jfrnative::classfile
