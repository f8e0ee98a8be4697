#pragma once

#include <CLI/App.hpp>
#include <span>

// One file for each subcommand. Its callback reports failure by throwing: an Error is printed and ends in exit code 1,
// and a CLI::RuntimeError ends in its own code without a message.
namespace jfrnative::cli {

// What follows the first "--". CLI11 never sees it, since it would give words such as "[a,b]" a meaning.
using Verbatim = std::span<char* const>;

void add_run(CLI::App& app, Verbatim java_command);
void add_prepare(CLI::App& app, Verbatim java_command);
void add_doctor(CLI::App& app, Verbatim java_command);
void add_recover(CLI::App& app, Verbatim operands);

}  // namespace jfrnative::cli
