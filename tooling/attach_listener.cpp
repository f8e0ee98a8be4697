#include "tooling/attach_listener.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "support/error.h"

namespace jfrnative::tooling {
namespace {

bool should_retry() {
  return errno == EAGAIN || errno == EINTR;
}

// What has arrived, which may be nothing. No value once the connection has ended.
std::optional<std::string> receive_some(const File& socket) {
  std::string bytes(16 * 1024, '\0');
  const ssize_t count = recv(socket.descriptor(), bytes.data(), bytes.size(), 0);
  if (count == 0 || (count < 0 && !should_retry())) return std::nullopt;
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

// Returns whether nothing more can be sent, because all has gone or the connection has ended.
bool send_rest(const File& socket, std::string_view bytes, size_t& sent) {
  const ssize_t count = send(socket.descriptor(), bytes.data() + sent, bytes.size() - sent, MSG_NOSIGNAL);
  if (count < 0) return !should_retry();
  sent += count;
  return sent == bytes.size();
}

}  // namespace

AttachListener::AttachListener(const std::string& tmp, VmListener vm_listener, Clock::duration patience)
    : socket_(tmp, vm_listener), closed_(eventfd(0, EFD_CLOEXEC), "eventfd"), patience_(patience) {
  if (!closed_) throw_errno("cannot create an eventfd");
}

void AttachListener::close() {
  socket_.remove();
  eventfd_write(closed_.descriptor(), 1);
}

void AttachListener::Client::reply(const AttachReply& reply) {
  bytes = reply.encode();
  sent = 0;
  phase = Phase::kReplying;
}

bool AttachListener::serve(const Handler& handler, std::chrono::milliseconds timeout) {
  using enum Client::Phase;
  try {
    socket_.restore();
  } catch (const Error& error) {
    warn_("jcmd cannot attach: {}", error.what());
  }

  std::vector<pollfd> waits = {{closed_.descriptor(), POLLIN},
                               {std::exchange(accepting_, true) ? socket_.descriptor() : -1, POLLIN}};
  for (const Client& client : clients_) {
    const bool sends = client.phase == kAskingVm || client.phase == kReplying;
    waits.push_back(
        {(client.waits_for_vm() ? client.vm : client.socket).descriptor(), sends ? short{POLLOUT} : short{POLLIN}});
  }
  if (poll(waits.data(), waits.size(), static_cast<int>(timeout.count())) < 0) return true;
  if (waits[0].revents != 0) return false;

  // Taken before any command runs, so that a slow one does not make the other clients look silent.
  const Clock::time_point polled = Clock::now();
  const pollfd* wait = waits.data() + 2;
  for (Client& client : clients_) {
    if (wait++->revents != 0) {
      advance(client, handler);
      client.last_progress = Clock::now();
    } else if (!client.waits_for_vm() && polled - client.last_progress > patience_) {
      client.phase = kDone;
    }
  }
  clients_.remove_if([](const Client& client) { return client.phase == kDone; });
  if (waits[1].revents != 0) admit();
  return true;
}

void AttachListener::admit() {
  try {
    if (File socket = socket_.accept_client()) clients_.push_back({std::move(socket)});
  } catch (const Error&) {
    accepting_ = false;  // out of descriptors: sit out one round rather than spin
  }
  if (clients_.size() > kMaxClients) {
    clients_.erase(std::ranges::min_element(
        clients_, {}, [](const Client& client) { return std::pair(client.waits_for_vm(), client.last_progress); }));
  }
}

void AttachListener::advance(Client& client, const Handler& handler) {
  using enum Client::Phase;
  if (client.phase == kReading) {
    read_request(client, handler);
  } else if (client.phase == kAskingVm) {
    if (!send_rest(client.vm, client.bytes, client.sent)) return;
    client.bytes.clear();
    client.phase = kAwaitingVm;
  } else if (client.phase == kAwaitingVm) {
    if (const auto bytes = receive_some(client.vm)) {
      client.bytes += *bytes;
      return;
    }
    AttachReply reply = AttachReply::decode(client.bytes);
    if (client.amend) client.amend(reply);
    client.reply(reply);
  }
  if (client.phase == kReplying && send_rest(client.socket, client.bytes, client.sent)) client.phase = kDone;
}

void AttachListener::read_request(Client& client, const Handler& handler) {
  const auto bytes = receive_some(client.socket);
  if (!bytes) {
    client.phase = Client::Phase::kDone;
    return;
  }
  switch (client.reader.add(*bytes)) {
    case AttachRequestReader::State::kIncomplete:
      return;
    case AttachRequestReader::State::kComplete:
      return respond(client, handler);
    case AttachRequestReader::State::kBadVersion:
      return client.reply({AttachReply::kBadVersion});
    case AttachRequestReader::State::kTooLong:
      return client.reply(
          {AttachReply::kFailed, fmt::format("The request is longer than {} bytes\n", AttachRequest::kMaxSize)});
  }
}

void AttachListener::respond(Client& client, const Handler& handler) {
  try {
    Response response = handler(client.reader.request());
    if (auto* forward = std::get_if<Forward>(&response)) {
      client.vm = socket_.connect_to_vm();
      client.amend = std::move(forward->amend);
      client.bytes = forward->request.encode();
      client.phase = Client::Phase::kAskingVm;
    } else {
      client.reply(std::get<AttachReply>(response));
    }
  } catch (const std::exception& error) {
    client.reply({AttachReply::kFailed, fmt::format("{}\n", error.what())});
  }
}

}  // namespace jfrnative::tooling
