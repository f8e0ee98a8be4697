#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands.h"
#include "options/java_command.h"

namespace jfrnative::cli {

using Words = std::vector<std::string>;

// The command with this process's values of the variables that java reads.
options::JavaCommand read_java_command(std::span<const std::string> words);
// Gives this process the command's variables.
void export_variables(const options::JavaCommand& command);

// A user's Java command in parts, so that the same VM can be tried with another program and none of their recordings.
struct Target {
  // Throws an Error for a wrong option of the recorder.
  explicit Target(std::span<const std::string> words);

  options::JavaLaunch launch;  // without the words that load jfrnative or are meant for it
  options::JavaCommand vm;     // launch's VM and options, and the variables, likewise
  Words recorder_words;
};

// For a person to paste into a shell.
std::string shell_line(std::span<const std::string> words);

// The flag that gives the library these words, however it is loaded.
std::string options_property(std::span<const std::string> recorder_words);

}  // namespace jfrnative::cli
