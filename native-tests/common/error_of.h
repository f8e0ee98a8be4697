#pragma once

#include <string>

#include "support/error.h"

namespace jfrnative {

// The message of the Error that `action` throws.
std::string error_of(auto action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace jfrnative
