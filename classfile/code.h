#pragma once

#include <cstdint>

#include "classfile/class_file.h"

namespace jfrnative::classfile {

enum Opcode : uint8_t {
  kNop = 0x00,
  kAconstNull = 0x01,
  kIconst0 = 0x03,
  kIconst1 = 0x04,
  kLdcW = 0x13,
  kIload = 0x15,  // followed by those for long, float, double and references
  kAload = 0x19,
  kLload2 = 0x20,
  kAload0 = 0x2A,
  kAload1 = 0x2B,
  kIstore = 0x36,
  kLstore2 = 0x41,
  kAstore1 = 0x4C,
  kPop = 0x57,
  kDup = 0x59,
  kLadd = 0x61,
  kIand = 0x7E,
  kIor = 0x80,
  kIxor = 0x82,
  kI2l = 0x85,
  kIreturn = 0xAC,  // likewise
  kLreturn = 0xAD,
  kAreturn = 0xB0,
  kReturn = 0xB1,
  kGetStatic = 0xB2,
  kGetField = 0xB4,
  kPutField = 0xB5,
  kInvokeVirtual = 0xB6,
  kInvokeSpecial = 0xB7,
  kInvokeStatic = 0xB8,
  kNew = 0xBB,
  kCheckCast = 0xC0,
};

// Instructions that neither branch nor are branched to, and so need no stack map frames.
struct StraightCode {
  Bytes instructions;
  uint16_t max_stack = 0;
  uint16_t max_locals = 0;
};

// For a method that has no code yet.
void add_code(ConstantPool& pool, MemberInfo& method, const StraightCode& code);

// Makes `prologue` run first. It must leave the stack empty and the types of the locals as they were.
void prepend_code(const ConstantPool& pool, MemberInfo& method, StraightCode prologue);

}  // namespace jfrnative::classfile
