#pragma once

#include <filesystem>

#include "trial.h"

// The few classes of java.base that make a VM load the library and show it every class that a loader defines.
namespace jfrnative::cli {

// The probe's steps that get what write_patch needs.
Words steps_for_patch();

// Makes the folder, and returns the flag that puts it to use.
std::string write_patch(const Trial& jdk, const std::filesystem::path& folder);
std::string patch_flag(const std::filesystem::path& folder);

// Whether all that the folder holds could be from write_patch.
bool is_patch(const std::filesystem::path& folder);

}  // namespace jfrnative::cli
