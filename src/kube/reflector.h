#pragma once

#include <functional>
#include <variant>

#include "kube/client.h"
#include "kube/interner.h"
#include "kube/watch_position.h"
#include "model/objects.h"
#include "model/snapshot_sink.h"

namespace schedlint::kube {

struct Removal {
  Kind kind;
  Symbol ns;
  std::string name;
};

/// How far what was delivered of a kind can be trusted.
struct Health {
  enum class State : uint8_t { Behind, Current, NotInstalled, Forbidden };
  Kind kind = Kind::Node;
  State state = State::Behind;
  net::Clock::time_point as_of;
};

/// An object that has vanished, and may return.
struct Departure {
  ObjectPtr object;
  net::Clock::time_point when;
};

using Change = std::variant<PodPtr, ObjectPtr, Removal, Departure, Health, ServerInfo>;

struct ReflectorTiming {
  std::chrono::seconds watch{30};  ///< Its end shows that a quiet connection is alive.
  net::Clock::duration first_retry = std::chrono::milliseconds(500);
  net::Clock::duration last_retry = std::chrono::seconds(8);
  net::Clock::duration recheck = std::chrono::seconds(30);  ///< Of a kind that cannot be listed.
};

struct ChangeSink {
  std::function<void(Change)> deliver;
  std::function<void(Kind, const std::string&)> on_trouble;
  /// The reflectors of all kinds share it.
  std::shared_ptr<Interner> interner = std::make_shared<Interner>();
};

/// Lists and watches one kind until a stop is requested. After any failure it reports itself
/// behind and lists again, since the server may have gone back to an earlier state.
void reflect(Client& client, Kind kind, const ChangeSink& sink, WatchPosition& position,
             const ReflectorTiming& timing, const std::stop_token& stop);

}  // namespace schedlint::kube
