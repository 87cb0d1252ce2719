#pragma once

#include <functional>
#include <map>

#include "read/operators/datum.h"

/// The values of a description. docs/describing-kinds.md has the language.
namespace schedlint::read {

/// Another object of the resource's namespace, or of the cluster. Null if none is at hand.
using FindObject = std::function<const Datum*(std::string_view kind, std::string_view name)>;

/// The variables that an expression can use.
class Scope {
 public:
  explicit Scope(FindObject find) : find_(std::move(find)) {}

  void bind(const std::string& name, Datum value);
  /// With the variables of the map's `let`, in order.
  Scope with_variables_of(const Datum& map) const;

  /// Null if it is absent.
  Datum evaluate(const Datum& expression) const;
  /// One for each turn of the map's `forEach`, or just one, in which its `if` and `unless` hold.
  std::vector<Scope> turns_of(const Datum& map) const;
  /// For a condition, or a list of them.
  bool holds_any(const Datum& conditions) const;

 private:
  Datum follow(std::string_view reference) const;
  Datum resolve(std::string_view alternatives) const;
  Datum interpolate(const std::string& text) const;
  bool holds(const Datum& condition) const;
  bool admits(const Datum& map) const;
  Datum evaluate_list(const Datum& list) const;
  Datum evaluate_map(const Datum& map) const;
  Datum first_of(const Datum& options) const;
  Datum select_keys(const Datum& map) const;
  Datum look_up(const Datum& map) const;

  FindObject find_;
  std::map<std::string, std::shared_ptr<const Datum>, std::less<>> variables_;
};

}  // namespace schedlint::read
