#pragma once

#include <string>
#include <variant>
#include <vector>

#include "model/assumptions.h"

namespace schedlint {

namespace prove {
class Prover;
}

enum class Severity : uint8_t { Note, Warning, Error };

/// A failure remains under every order and tie-break, with the benefit of every doubt. Only
/// prove/prover.cpp can make one, from a bound that held.
class Proof {
 public:
  /// Without any one of these, the proof would not hold.
  const std::vector<Assumption>& assumes() const { return assumes_; }

 private:
  friend class prove::Prover;
  explicit Proof(std::vector<Assumption> assumes) : assumes_(std::move(assumes)) {}

  std::vector<Assumption> assumes_;
};

/// Something may be wrong, and no setting can make an error of that.
struct Suspicion {
  std::string why_not_proved;  ///< Empty if that is only the order of events.
  bool is_minor = false;       ///< It is worth a note, and no warning.
};

/// A rule's opinion. The settings may raise it, even to an error.
struct Advice {
  Severity usual = Severity::Warning;
};

/// A guardrail of the settings forbids the object.
struct PolicyBreach {};

/// Why a finding is made.
using Ground = std::variant<Advice, Suspicion, Proof, PolicyBreach>;

/// When a finding holds, or why it is no reason to reject the request at hand.
enum class Circumstance : uint8_t {
  Now,
  OnceReplaced,  ///< A workload runs, and could not come back.
  IfMadeAgain,   ///< The same for one pod.
  // The rest allow at most a warning.
  WhileDrained,
  WhileUnreachable,
  BeforeTheUpdate,
  InARollback,
  InAControllersChild,
  InAnUnenforcedKind,
};

}  // namespace schedlint
