#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <string_view>

#include "commands.h"
#include "support/error.h"
#include "support/log.h"

namespace jfrnative::cli {
namespace {

int run_subcommand(std::span<char* const> arguments) {
  const auto separator = std::ranges::find(arguments, std::string_view("--"));
  const Verbatim verbatim(separator == arguments.end() ? separator : separator + 1, arguments.end());

  CLI::App app("JDK Flight Recorder for any JVM.", "jfrnative");
  app.set_version_flag("--version", "jfrnative " JFRNATIVE_VERSION);
  app.require_subcommand(0, 1);
  add_run(app, verbatim);
  add_prepare(app, verbatim);
  add_doctor(app, verbatim);
  add_recover(app, verbatim);

  try {
    app.parse(static_cast<int>(separator - arguments.begin()), arguments.data());
    if (app.get_subcommands().empty()) throw CLI::RequiredError::Subcommand(1);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::RuntimeError& failure) {
    return failure.get_exit_code();
  } catch (const CLI::ParseError& error) {
    throw Error("{}. See jfrnative --help.", error.what());
  }
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace jfrnative::cli

int main(int argc, char** argv) {
  try {
    return jfrnative::cli::run_subcommand({argv, static_cast<size_t>(argc)});
  } catch (const std::exception& error) {
    jfrnative::print_problem(error.what());
    return EXIT_FAILURE;
  }
}
