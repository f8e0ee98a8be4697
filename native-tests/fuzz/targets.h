#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.h"
#include "support/error.h"

// One function for each parser, which libFuzzer and the replay of the corpora both call. It returns whether the input
// got past the parser. A finding is a crash, an abort() from require(), or an exception that escapes.
namespace jfrnative::fuzz {

bool class_file(ByteView input);
bool metadata(ByteView input);
bool journal(ByteView input);
bool recording(ByteView input);
bool option_words(ByteView input);
bool attach_request(ByteView input);
bool hsperfdata(ByteView input);
bool system_text(ByteView input);

struct Target {
  std::string_view name;  // also that of its corpus
  bool (*run)(ByteView);
};
inline constexpr std::array<Target, 8> kTargets{{{"class-file", class_file},
                                                 {"metadata", metadata},
                                                 {"journal", journal},
                                                 {"recording", recording},
                                                 {"options", option_words},
                                                 {"attach", attach_request},
                                                 {"hsperfdata", hsperfdata},
                                                 {"system-text", system_text}}};

void require(bool condition, std::string_view what);

// False if `parse` refuses its input, which it may do with an Error only.
bool accepts(const auto& parse) {
  try {
    parse();
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Cuts the input at each "\n--\n" into exactly `count` parts, of which the last may be empty.
std::vector<std::string_view> parts_of(ByteView input, size_t count);

// A path in a directory that lasts as long as the process.
std::string scratch(const std::string& name);
// Creates or replaces a file there, and returns its path.
std::string put(const std::string& name, std::string_view contents);

}  // namespace jfrnative::fuzz
