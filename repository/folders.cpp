#include "repository/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "repository/journal_reader.h"
#include "support/error.h"
#include "support/file.h"

namespace jfrnative {
namespace {

// The paths of the entries whose names are wanted, sorted.
std::vector<std::string> entries_of(const std::string& directory, bool (*is_wanted)(std::string_view name)) {
  std::vector<std::string> paths;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(directory.c_str()), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (is_wanted(entry->d_name)) paths.push_back(directory + (directory.ends_with('/') ? "" : "/") + entry->d_name);
  }
  std::ranges::sort(paths);
  return paths;
}

// jdk.jfr names a repository by the date and the process.
bool is_repository_name(std::string_view name) {
  return name.find_first_not_of("0123456789_") == std::string_view::npos;
}

bool is_own_folder(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

}  // namespace

std::vector<std::string> chunk_files(const std::string& repository) {
  // JDK 11 calls the open chunk ".part".
  return entries_of(repository,
                    [](std::string_view name) { return name.ends_with(".jfr") || name.ends_with(".part"); });
}

std::vector<std::string> find_repositories(const std::string& directory) {
  if (JournalReader::exists(directory)) return {directory};
  std::vector<std::string> found = entries_of(directory, [](std::string_view name) { return !name.starts_with('.'); });
  std::erase_if(found, [](const std::string& path) {
    return !JournalReader::exists(path) &&
           (!is_repository_name(path.substr(path.rfind('/') + 1)) || chunk_files(path).empty());
  });
  if (found.empty() && !chunk_files(directory).empty()) return {directory};
  return found;
}

std::vector<std::string> abandoned_repositories(const std::string& base) {
  std::vector<std::string> found = entries_of(base, is_repository_name);
  std::erase_if(found, [](const std::string& path) {
    return !is_own_folder(path) || !JournalReader::is_abandoned(path) || chunk_files(path).empty();
  });
  return found;
}

bool has_room(const std::string& directory, size_t size) {
  const std::string path = directory + "/probe";
  try {
    const File probe(path, O_RDWR | O_CREAT | O_EXCL);
    unlink(path.c_str());
    probe.reserve(0, size);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void restore_chunk_file(const std::string& path) {
  const std::filesystem::path repository = std::filesystem::path(path).parent_path();
  std::error_code shows_on_opening;
  std::filesystem::create_directories(repository.parent_path(), shows_on_opening);
  mkdir(repository.c_str(), S_IRWXU);
  // JDK 11 writes to NAME.part, and expects a placeholder at NAME.jfr.
  const std::string placeholder = path.ends_with(".part") ? path.substr(0, path.rfind('.')) + ".jfr" : path;
  for (const std::string& file : {path, placeholder}) mknod(file.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
}

void make_private(const std::string& directory) {
  if (!is_own_folder(directory)) throw Error("{} is not a folder of this user's", directory);
  if (chmod(directory.c_str(), S_IRWXU) != 0) throw_errno("cannot make {} private", directory);
}

}  // namespace jfrnative
