#pragma once

#include <array>
#include <string>
#include <string_view>

// Version 1 of HotSpot's attach protocol, which every client speaks. A request is five strings, each ended by a NUL:
// the version, the operation and three arguments. The reply is a status on a line, then text until the socket closes.
namespace jfrnative::tooling {

struct AttachRequest {
  static constexpr size_t kMaxSize = 256 * 1024;

  std::string operation;
  std::array<std::string, 3> arguments;

  std::string encode() const;
};

struct AttachReply {
  static constexpr int kFailed = -1;
  static constexpr int kBadVersion = 101;

  int status = 0;
  std::string text;

  std::string encode() const;
  static AttachReply decode(std::string_view bytes);
};

// Collects a request that arrives in pieces.
class AttachRequestReader {
 public:
  enum class State { kIncomplete, kComplete, kBadVersion, kTooLong };

  State add(std::string_view bytes);
  AttachRequest request() const;

 private:
  std::array<std::string, 5> strings_;
  size_t finished_ = 0;
  size_t size_ = 0;
};

}  // namespace jfrnative::tooling
