#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <string>
#include <variant>

#include "support/log.h"
#include "tooling/attach_protocol.h"
#include "tooling/attach_socket.h"

namespace jfrnative::tooling {

// Has the VM's own listener answer. `amend`, if set, may change the reply.
struct Forward {
  AttachRequest request;
  std::function<void(AttachReply&)> amend;
};

using Response = std::variant<AttachReply, Forward>;

// Serves attach clients on one thread. Requests are handled one at a time, but no client is waited for.
class AttachListener {
 public:
  using Clock = std::chrono::steady_clock;
  // What it throws becomes a failed reply.
  using Handler = std::function<Response(const AttachRequest&)>;

  static constexpr size_t kMaxClients = 32;

  // A client that neither sends nor takes a byte for `patience` is dropped.
  AttachListener(const std::string& tmp, VmListener vm_listener, Clock::duration patience = std::chrono::seconds(10));

  // Restores the socket, then waits until there is work and does it. Returns after `timeout` at the latest, and with
  // false once the listener is closed.
  bool serve(const Handler& handler, std::chrono::milliseconds timeout);
  // May be called on any thread.
  void close();

 private:
  struct Client {
    enum class Phase { kReading, kAskingVm, kAwaitingVm, kReplying, kDone };

    File socket;
    Clock::time_point last_progress = Clock::now();
    Phase phase = Phase::kReading;
    AttachRequestReader reader;
    File vm;
    std::function<void(AttachReply&)> amend;
    std::string bytes;  // on their way to the VM, from it, or to the client
    size_t sent = 0;

    bool waits_for_vm() const { return phase == Phase::kAskingVm || phase == Phase::kAwaitingVm; }
    void reply(const AttachReply& reply);
  };

  void admit();
  void advance(Client& client, const Handler& handler);
  void read_request(Client& client, const Handler& handler);
  void respond(Client& client, const Handler& handler);

  AttachSocket socket_;
  const File closed_;  // an eventfd
  const Clock::duration patience_;
  std::list<Client> clients_;  // the oldest first
  WarnOnce warn_;
  bool accepting_ = true;
};

}  // namespace jfrnative::tooling
