#include "options/options.h"

#include "options/recorder_options.h"
#include "options/text.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

constexpr std::string_view kStartFlag = "-XX:StartFlightRecording";
constexpr std::string_view kOptionsFlag = "-XX:FlightRecorderOptions";
constexpr std::string_view kOnFlag = "-XX:+FlightRecorder";
constexpr std::string_view kOffFlag = "-XX:-FlightRecorder";
constexpr std::string_view kFlags[] = {kStartFlag, kOptionsFlag, kOnFlag, kOffFlag, "-Xlog:jfr"};
// No other flag of HotSpot or OpenJ9 comes this close to one of ours.
constexpr size_t kMostTypingErrors = 3;

// The word up to its '=' or its second ':'.
std::string_view flag_of(std::string_view word) {
  return word.substr(0, word.find_first_of("=:", std::string_view("-XX:").size()));
}

void apply_word(Options& options, std::string_view word) {
  const std::string_view flag = flag_of(word);
  const std::string_view arguments = word.substr(std::min(flag.size() + 1, word.size()));
  if (flag == kStartFlag) {
    // The JDK wants some argument, and this one restates a default.
    options.recordings.emplace_back(arguments.empty() ? "dumponexit=false" : arguments);
  } else if (flag == kOptionsFlag) {
    // The last of these flags wins, as on HotSpot. The host describes the VM, whatever else a later flag sets.
    const std::optional<HostKind> host = options.recorder.host;
    options.recorder = parse_recorder_options(arguments);
    if (!options.recorder.host) options.recorder.host = host;
    options.has_recorder_options = true;
  } else if (word == kOnFlag || word == kOffFlag) {
    options.flight_recorder = word == kOnFlag;
  } else if (const std::optional<std::string> ours = share_log_word(word).recorder) {
    options.logging.push_back(parse_log_word(*ours));
  } else {
    throw Error("Not an option of the recorder. Did you mean '{}'?", nearest_name(flag, kFlags));
  }
}

}  // namespace

bool is_recorder_word(std::string_view word) {
  if (!word.starts_with("-XX:")) return share_log_word(word).recorder.has_value();
  const std::string_view flag = flag_of(word);
  const std::string_view nearest = nearest_name(flag, kFlags);
  return nearest.starts_with("-XX:") && spelling_distance(flag, nearest) <= kMostTypingErrors;
}

Options parse_options(std::span<const std::string> words) {
  Options options;
  for (const std::string& word : words) {
    try {
      apply_word(options, word);
    } catch (const Error& error) {
      throw Error("{}: {}", word, error.what());
    }
  }
  if (options.flight_recorder == false && !options.recordings.empty()) {
    throw Error("{} cannot be used with {}, which turns the recorder off.", kStartFlag, kOffFlag);
  }
  return options;
}

}  // namespace jfrnative::options
