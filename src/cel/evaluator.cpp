#include <array>

#include "cel/functions.h"
#include "cel/semver.h"
#include "model/text.h"

namespace schedlint::cel {
namespace {

Value value_of(const DeviceAttribute& attribute) {
  switch (attribute.type) {
    case DeviceAttribute::Type::String:
      return Value::string(attribute.text.view());
    case DeviceAttribute::Type::Int:
      return Value::integer(attribute.number);
    case DeviceAttribute::Type::Bool:
      return Value::boolean(attribute.number != 0);
    case DeviceAttribute::Type::Version:
      if (Semver::parse(attribute.text.view()))
        return {.type = Type::Semver, .text = attribute.text.view()};
      break;
    case DeviceAttribute::Type::Other:
      break;
  }
  return {};
}

/// `&&` or `||` of any number of operands. One that decides hides the errors of the others.
class Junction {
 public:
  explicit Junction(bool deciding) : deciding_(deciding), result_(Value::boolean(!deciding)) {}

  /// True once the result is decided.
  bool add(const Value& operand) {
    if (operand.is(!deciding_)) return false;
    if (operand.is(deciding_) || operand.type == Type::Unknown) {
      result_ = operand;
    } else if (!result_.is_failure()) {
      result_ = operand.type == Type::Error ? operand : Value::no_overload();
    }
    return operand.is(deciding_);
  }
  const Value& result() const { return result_; }

 private:
  bool deciding_;
  Value result_;
};

class Evaluator {
 public:
  Evaluator(const Symbol& driver, const Device& device) : driver_(driver), device_(device) {}

  Value run(const Expr& expr) {
    if (++steps_ > kMostSteps) return {};
    switch (expr.sort) {
      case Sort::Literal:
        return expr.literal.type == Type::String ? Value::string(expr.text) : expr.literal;
      case Sort::Driver:
        return Value::string(driver_.view());
      case Sort::Attributes:
      case Sort::Capacity:
        return {.type = Type::Domains, .is_of_capacity = expr.sort == Sort::Capacity};
      case Sort::Name:
        return variable(expr.text);
      case Sort::Lookup:
        return lookup(expr);
      case Sort::Call:
        return call(expr);
      case Sort::List:
        return list(expr);
      case Sort::Conditional:
        return conditional(expr);
      case Sort::Bind:
        return run_with(expr, run(expr.operands[0]));
      case Sort::Exists:
      case Sort::All:
        return loop(expr);
      case Sort::And:
      case Sort::Or:
        break;
    }
    Junction junction(expr.sort == Sort::Or);
    for (const Expr& operand : expr.operands) {
      if (junction.add(run(operand))) break;
    }
    return junction.result();
  }

 private:
  using Sort = Expr::Sort;

  struct Binding {
    std::string_view name;
    Value value;
    const Binding* outer;
  };

  Value variable(std::string_view name) const {
    for (const Binding* one = innermost_; one != nullptr; one = one->outer) {
      if (one->name == name) return one->value;
    }
    return {.type = Type::Device};
  }

  Value run_with(const Expr& binder, const Value& bound) {
    const Binding binding{binder.text, bound, innermost_};
    innermost_ = &binding;
    const Value result = run(binder.operands[1]);
    innermost_ = binding.outer;
    return result;
  }

  Value conditional(const Expr& expr) {
    const Value condition = run(expr.operands[0]);
    if (condition.type == Type::Bool) return run(expr.operands[condition.is(true) ? 1 : 2]);
    return condition.is_failure() ? condition : Value::no_overload();
  }

  Value list(const Expr& expr) {
    std::vector<Value> items;
    for (const Expr& item : expr.operands) {
      if (items.emplace_back(run(item)).is_failure()) return items.back();
    }
    return {.type = Type::List, .items = arena_.keep(std::move(items))};
  }

  /// Gives a map its keys as its items.
  Value with_keys(Value map) {
    if (map.type != Type::Domains && map.type != Type::Entries) return map;
    std::vector<Value> keys;
    const auto add = [&](const DeviceKey& key) {
      if (map.type == Type::Domains) keys.push_back(Value::string(key.domain.view()));
      if (map.type == Type::Entries && key.domain == map.text)
        keys.push_back(Value::string(key.name.view()));
    };
    if (map.is_of_capacity) {
      for (const DeviceCapacity& one : device_.capacities) add(one.key);
    } else {
      for (const DeviceAttribute& one : device_.attributes) add(one.key);
    }
    map.items = arena_.keep(std::move(keys));
    return map;
  }

  Value loop(const Expr& expr) {
    const Value range = with_keys(run(expr.operands[0]));
    if (range.is_failure()) return range;
    Junction junction(expr.sort == Sort::Exists);
    for (const Value& item : range.items) {
      if (junction.add(run_with(expr, item)) || steps_ > kMostSteps) break;
    }
    return junction.result();
  }

  std::optional<Value> entry(const Value& map, std::string_view name) const {
    if (map.is_of_capacity) {
      const DeviceCapacity* capacity = device_.capacity(map.text, name);
      if (capacity == nullptr) return std::nullopt;
      return Value{.type = Type::Quantity, .amount = capacity->value};
    }
    const DeviceAttribute* attribute = device_.attribute(map.text, name);
    return attribute != nullptr ? std::optional(value_of(*attribute)) : std::nullopt;
  }

  Value lookup(const Expr& expr) {
    const Value map = run(expr.operands[0]);
    const Value key = run(expr.operands[1]);
    if (map.is_failure() || key.is_failure()) return map.is_failure() ? map : key;
    // A domain that the device lacks is an empty map.
    if (map.type == Type::Domains)
      return {.type = Type::Entries, .is_of_capacity = map.is_of_capacity, .text = key.text};
    const std::optional<Value> found = entry(map, key.text);
    if (expr.gives == Expr::Gives::Presence) return Value::boolean(found.has_value());
    if (expr.gives == Expr::Gives::Optional)
      return {.type = Type::Optional,
              .items = found ? arena_.keep(std::vector{*found}) : std::span<const Value>()};
    return found ? *found : Value::error(arena_.keep(fmt::format("no such key: {}", key.text)));
  }

  Value call(const Expr& expr) {
    std::array<Value, 3> values;
    for (size_t at = 0; at < expr.operands.size(); ++at) {
      const Value& value = values.at(at) = with_keys(run(expr.operands[at]));
      if (value.is_failure()) return value;
      if (value.type == Type::Optional && !value.items.empty() && expr.text == "orValue")
        return value.items[0];
      steps_ += std::ssize(value.text) / 64 + std::ssize(value.items);
    }
    if (expr.overloads.empty()) return generic_call(expr.text, values[0], values[1]);
    const std::span<const Value> arguments(values.data(), expr.operands.size());
    for (const Overload* form : expr.overloads) {
      if (std::ranges::equal(arguments, form->parameters, {}, &Value::type))
        return form->run({expr, arguments, arena_});
    }
    return Value::no_overload();
  }

  static Value generic_call(std::string_view name, const Value& left, const Value& right) {
    if (name == "==") return equal(left, right);
    if (name == "!=") return Value::boolean(!equal(left, right).is(true));
    if (name == "orValue") return right;
    return Value::boolean(std::ranges::any_of(
        right.items, [&](const Value& item) { return equal(left, item).is(true); }));
  }

  const Symbol& driver_;
  const Device& device_;
  Arena arena_;
  const Binding* innermost_ = nullptr;
  int64_t steps_ = 0;
};

}  // namespace

Answer evaluate(const Expr& root, const Symbol& driver, const Device& device) {
  Evaluator evaluator(driver, device);
  const Value result = evaluator.run(root);
  if (result.type == Type::Bool) return {result.is(true) ? Answer::Sort::Yes : Answer::Sort::No};
  if (result.type == Type::Unknown) return {Answer::Sort::Unknown};
  return {Answer::Sort::Error,
          std::string(result.type == Type::Error ? result.text
                                                 : "CEL result could not be converted to bool")};
}

}  // namespace schedlint::cel
