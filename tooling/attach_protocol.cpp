#include "tooling/attach_protocol.h"

#include <fmt/core.h>

#include <charconv>

namespace jfrnative::tooling {
namespace {

constexpr std::string_view kProtocolVersion = "1";

}  // namespace

std::string AttachRequest::encode() const {
  return fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}", '\0', kProtocolVersion, operation, arguments[0], arguments[1],
                     arguments[2]);
}

std::string AttachReply::encode() const {
  return fmt::format("{}\n{}", status, text);
}

AttachReply AttachReply::decode(std::string_view bytes) {
  const size_t line_end = bytes.find('\n');
  if (line_end == std::string_view::npos) return {kFailed, "The VM's attach listener refused the request\n"};
  AttachReply reply{kFailed, std::string(bytes.substr(line_end + 1))};
  const std::string_view status = bytes.substr(0, line_end);
  std::from_chars(status.data(), status.data() + status.size(), reply.status);
  return reply;
}

AttachRequestReader::State AttachRequestReader::add(std::string_view bytes) {
  for (const char byte : bytes) {
    if (++size_ > AttachRequest::kMaxSize) return State::kTooLong;
    if (byte == '\0') {
      finished_++;
    } else {
      strings_[finished_] += byte;
    }
    if (finished_ == 0 ? !kProtocolVersion.starts_with(strings_[0]) : strings_[0] != kProtocolVersion) {
      return State::kBadVersion;
    }
    if (finished_ == strings_.size()) return State::kComplete;
  }
  return State::kIncomplete;
}

AttachRequest AttachRequestReader::request() const {
  return {strings_[1], {strings_[2], strings_[3], strings_[4]}};
}

}  // namespace jfrnative::tooling
