#include "cel/inputs.h"

#include <algorithm>

#include "cel/expr.h"
#include "model/collections.h"

namespace schedlint::cel {
namespace {

bool has_literal_key(const Expr& expr) {
  return expr.sort == Expr::Sort::Lookup && expr.operands[1].sort == Expr::Sort::Literal &&
         expr.operands[1].literal.type == Type::String;
}

bool is_map_of_device(const Expr& expr) {
  return expr.sort == Expr::Sort::Attributes || expr.sort == Expr::Sort::Capacity;
}

/// False if the expression may read more than it names.
bool add_inputs(const Expr& expr, std::vector<Mention>& inputs) {
  if (has_literal_key(expr)) {
    const Expr& domain = expr.operands[0];
    if (has_literal_key(domain) && domain.gives == Expr::Gives::Value &&
        is_map_of_device(domain.operands[0])) {
      append_unique(inputs,
                    Mention{{Symbol(domain.operands[1].text), Symbol(expr.operands[1].text)},
                            domain.operands[0].sort == Expr::Sort::Capacity});
      return true;
    }
  }
  if (expr.sort == Expr::Sort::Driver) return true;
  return expr.sort != Expr::Sort::Name && !is_map_of_device(expr) &&
         std::ranges::all_of(expr.operands,
                             [&](const Expr& operand) { return add_inputs(operand, inputs); });
}

}  // namespace

std::optional<std::vector<Mention>> inputs_of(std::string_view expression) try {
  Expr root = parse(expression);
  check_types(root);
  std::vector<Mention> inputs;
  return add_inputs(root, inputs) ? std::optional(std::move(inputs)) : std::nullopt;
} catch (const CompileError&) {
  return std::nullopt;
}

bool agree_on(const std::vector<Mention>& inputs, const Device& left, const Device& right) {
  return std::ranges::all_of(inputs, [&](const Mention& input) {
    const std::string_view domain = input.key.domain.view();
    const std::string_view name = input.key.name.view();
    if (input.is_capacity) {
      const DeviceCapacity* ours = left.capacity(domain, name);
      const DeviceCapacity* theirs = right.capacity(domain, name);
      return ours != nullptr && theirs != nullptr ? ours->value == theirs->value : ours == theirs;
    }
    const DeviceAttribute* ours = left.attribute(domain, name);
    const DeviceAttribute* theirs = right.attribute(domain, name);
    return ours != nullptr && theirs != nullptr ? ours->has_value_of(*theirs) : ours == theirs;
  });
}

}  // namespace schedlint::cel
