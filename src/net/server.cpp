#include "net/server.h"

#include <future>
#include <list>

namespace schedlint::net {
namespace {

void converse(StreamPtr stream, const Service& service, const ServerLimits& limits,
              const std::stop_token& stop) {
  if (service.tls) {
    TlsContextPtr context = service.tls();
    if (!context) return;
    stream->allow(limits.handshake);
    stream = accept_tls(std::move(stream), std::move(context));
  }
  Conversation conversation(*stream, limits.body_bytes);
  // A client that connects and says nothing is not given the idle time.
  for (Clock::duration patience = limits.read;; patience = limits.idle) {
    stream->allow(patience, stop);
    if (!conversation.has_request()) return;
    stream->allow(limits.read);
    const std::optional<Request> request = conversation.read();
    if (!request) return;
    Response response = service.handle(*request);
    stream->allow(limits.write);
    if (!conversation.answer(std::move(response), !service.draining() && !stop.stop_requested()))
      return;
  }
}

}  // namespace

void serve(Listener& listener, const Service& service, const ServerLimits& limits,
           const std::stop_token& stop) {
  // A connection's failure ends that connection, and is dropped with its future.
  std::list<std::future<void>> open;
  while (StreamPtr connection = listener.accept(stop)) {
    open.remove_if([](const std::future<void>& one) {
      return one.wait_for(Clock::duration::zero()) == std::future_status::ready;
    });
    try {
      if (open.size() >= limits.connections) throw Error("too many connections");
      open.push_back(std::async(std::launch::async, converse, std::move(connection),
                                std::cref(service), std::cref(limits), stop));
    } catch (const std::runtime_error&) {  // Also when no thread can be started.
      service.on_overload();
    }
  }
}

}  // namespace schedlint::net
