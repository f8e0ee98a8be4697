#pragma once

#include <map>
#include <string>
#include <vector>

namespace jfrnative::test {

// Each field as text, under its name; the event's type is under "". A constant is given as its fields joined by '/',
// and one that the event's own chunk lacks as "MISSING".
using Event = std::map<std::string, std::string>;

// Reads each chunk with nothing but its own metadata and constants. Throws if anything is out of place.
std::vector<Event> read_recording(const std::string& path);

}  // namespace jfrnative::test
