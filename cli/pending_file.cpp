#include "pending_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "support/error.h"

namespace jfrnative::cli {
namespace {

std::atomic<const char*> current_draft = nullptr;

void remove_draft() {
  if (const char* draft = current_draft.exchange(nullptr)) unlink(draft);
}

void remove_draft_and_die(int number) {
  remove_draft();
  signal(number, SIG_DFL);
  raise(number);
}

}  // namespace

PendingFile::PendingFile(std::string path) : draft_(path + ".partial-XXXXXX") {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (signal(number, remove_draft_and_die) == SIG_IGN) signal(number, SIG_IGN);
  }
  const int descriptor = mkostemp(draft_.data(), O_CLOEXEC);
  if (descriptor < 0) throw_errno("cannot create {}", path);
  current_draft = draft_.c_str();
  file_ = File(descriptor, std::move(path));
}

PendingFile::~PendingFile() {
  remove_draft();
}

void PendingFile::publish() {
  if (fsync(file_.descriptor()) != 0 || std::rename(draft_.c_str(), file_.path().c_str()) != 0) {
    throw_errno("cannot write {}", file_.path());
  }
  current_draft = nullptr;
}

}  // namespace jfrnative::cli
