#pragma once

#include <string>
#include <vector>

// Repositories as jdk.jfr lays them out: in a base folder, one folder for each process, with a file for each chunk.
namespace jfrnative {

// In no order. A folder that cannot be read has none.
std::vector<std::string> chunk_files(const std::string& repository);

// `directory` itself if it is a repository, or else those directly in it.
std::vector<std::string> find_repositories(const std::string& directory);

// This user's repositories in `base` that have chunks and whose process has ended.
std::vector<std::string> abandoned_repositories(const std::string& base);

// Whether a file of this size can be made there now.
bool has_room(const std::string& directory, size_t size);

// Makes the chunk's file, empty, and its repository, as far as they are missing and can be made. Takes no descriptor.
void restore_chunk_file(const std::string& path);

// Shuts other users out. Throws an Error if the folder is a link, or is not this user's.
void make_private(const std::string& directory);

}  // namespace jfrnative
