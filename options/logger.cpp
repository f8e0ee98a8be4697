#include "options/logger.h"

#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "options/log_decorators.h"
#include "options/log_file.h"
#include "options/text.h"
#include "support/error.h"
#include "support/log.h"

namespace jfrnative::options {
namespace {

bool selects(const LogOption::Selection& selection, std::span<const std::string_view> tags) {
  const auto is_among = [](const auto& list) {
    return [&](const auto& tag) { return std::ranges::count(list, tag) > 0; };
  };
  return std::ranges::all_of(selection.tags, is_among(tags)) &&
         (selection.wildcard || std::ranges::all_of(tags, is_among(selection.tags)));
}

}  // namespace

class LogOutput {
 public:
  explicit LogOutput(const LogOption& option) : name_(option.output), folds_lines_(option.folds_lines) {
    if (name_.starts_with("file=")) file_.emplace(name_.substr(name_.find('=') + 1), option);
  }

  const std::string& name() const { return name_; }

  void configure(const LogOption& option) {
    selections_.append_range(option.selections);
    folds_lines_ = folds_lines_ || option.folds_lines;
    columns_.clear();
    for (const std::string& decorator : option.decorators) columns_.push_back({decorator});
  }

  LogLevel level(std::span<const std::string_view> tags) const {
    LogLevel level = LogLevel::kOff;
    for (const LogOption::Selection& selection : selections_) {
      if (selects(selection, tags)) level = selection.level;
    }
    return level;
  }

  void write(const LogContext& context, std::string_view message) {
    const std::string prefix = decorations(context);
    if (message.ends_with('\n')) message.remove_suffix(1);
    std::string text = prefix;
    for (const char c : message) {
      if (folds_lines_ && (c == '\n' || c == '\\')) {
        text += c == '\n' ? "\\n" : "\\\\";
      } else {
        text += c;
        if (c == '\n') text += prefix;
      }
    }
    write_all(text += '\n');
  }

 private:
  // A column is as wide as the widest text that it has held.
  struct Column {
    std::string decorator;
    size_t width = 0;
  };

  std::string decorations(const LogContext& context) {
    std::string prefix;
    for (Column& column : columns_) {
      const std::string text = decoration(column.decorator, context);
      column.width = std::max(column.width, text.size());
      prefix += fmt::format("[{:{}}]", text, column.width);
    }
    return prefix.empty() ? prefix : prefix + ' ';
  }

  void write_all(std::string_view text) {
    const int descriptor = file_ ? file_->descriptor() : name_ == "stderr" ? STDERR_FILENO : STDOUT_FILENO;
    while (!text.empty()) {
      const ssize_t written = ::write(descriptor, text.data(), text.size());
      if (written < 0 && errno != EINTR) throw_errno("cannot log to {}", name_);
      text.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }

  std::string name_;
  bool folds_lines_;
  std::optional<LogFile> file_;
  std::vector<LogOption::Selection> selections_;  // the last that matches decides
  std::vector<Column> columns_;
};

struct Logger::State {
  std::mutex mutex;
  std::vector<LogOutput> outputs;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  WarnOnce warn_of_failure;
};

Logger::Logger() : state_(std::make_unique<State>()) {
  configure(parse_log_word("-Xlog:all=warning,jfr+startup=info"));
}

Logger::~Logger() = default;

void Logger::configure(const LogOption& option) {
  const std::scoped_lock lock(state_->mutex);
  std::vector<LogOutput>& outputs = state_->outputs;
  if (option.disables_all) return outputs.clear();
  const auto found = std::ranges::find(outputs, option.output, &LogOutput::name);
  (found == outputs.end() ? outputs.emplace_back(option) : *found).configure(option);
}

LogLevel Logger::level(std::string_view tags) const {
  const std::vector<std::string_view> tag_set = split(tags, '+');
  const std::scoped_lock lock(state_->mutex);
  LogLevel lowest = LogLevel::kOff;
  for (const LogOutput& output : state_->outputs) lowest = std::min(lowest, output.level(tag_set));
  return lowest;
}

void Logger::log(std::string_view tags, LogLevel level, std::string_view message) const {
  if (level >= LogLevel::kOff) return;
  const std::scoped_lock lock(state_->mutex);
  const LogContext context{tags, level, std::chrono::steady_clock::now() - state_->start};
  for (LogOutput& output : state_->outputs) {
    try {
      if (level >= output.level(split(tags, '+'))) output.write(context, message);
    } catch (const Error& error) {
      state_->warn_of_failure("{}", error.what());
    } catch (const std::bad_alloc&) {
      print_problem("a log message was lost for lack of memory");
    }
  }
}

}  // namespace jfrnative::options
