#include "read/operators/expression.h"

#include "model/collections.h"
#include "model/text.h"
#include "read/limits.h"
#include "read/operators/functions.h"
#include "read/operators/reference.h"
#include "read/syntax/scalar.h"

namespace schedlint::read {
namespace {

/// It stays traceable, but is no longer what a user wrote there.
void loosen(Datum& datum, const std::optional<FieldPath>& from, bool is_written) {
  datum.from = from;
  datum.is_exact = false;
  datum.is_written = is_written;
  for (Datum& child : datum.children) loosen(child, from, is_written);
}

bool is_true(const Datum& datum) {
  return datum && datum.text != "false" &&
         (datum.is_map() || !datum.children.empty() || !datum.text.empty());
}

std::vector<Datum> one_or_many(const Datum& datum) {
  return datum.is_list() ? datum.children : std::vector<Datum>(datum ? 1 : 0, datum);
}

}  // namespace

void Scope::bind(const std::string& name, Datum value) {
  variables_[name] = std::make_shared<const Datum>(std::move(value));
}

Scope Scope::with_variables_of(const Datum& map) const {
  Scope inner = *this;
  for (const Datum& variable : map["let"].children)
    inner.bind(variable.key, inner.evaluate(variable));
  return inner;
}

Datum Scope::follow(std::string_view reference) const {
  const std::vector<std::string> keys = parse_reference(reference).value();
  const Datum* found = variables_.at(keys.front()).get();
  for (size_t next = 1; next < keys.size(); ++next) {
    if (const Datum* child = found->find(keys[next])) {
      found = child;
      continue;
    }
    Datum absent{.from = found->from, .is_exact = found->is_exact};
    for (; absent.is_exact && next < keys.size(); ++next) absent.from = *absent.from / keys[next];
    return absent;
  }
  return *found;
}

/// A default stands where the first reference would be written.
Datum Scope::resolve(std::string_view alternatives) const {
  std::optional<Datum> first;
  for (const std::string_view one : alternatives_in(alternatives)) {
    if (!is_reference(one)) {
      const std::optional<Scalar> typed = resolve_plain(one);
      first.value().type = typed ? typed->type : Value::Type::String;
      first->text = one;
      break;
    }
    Datum value = follow(one);
    if (value) return value;
    if (!first) first = std::move(value);
  }
  return first.value();
}

Datum Scope::interpolate(const std::string& text) const {
  Datum result = Datum::of_text(text);
  for (const std::string& inside : placeholders_in(text)) {
    const Datum value = resolve(inside);
    if (!value) return {};
    result.text = replace_all(result.text, fmt::format("${{{}}}", inside.substr(1)), value.text);
  }
  return result;
}

bool Scope::holds(const Datum& condition) const {
  const auto [reference, comparison, operand] = Condition::parse(condition.text);
  const Datum value = resolve(reference);
  if (comparison == "has") return std::ranges::count(value.children, operand, &Datum::text) > 0;
  if (comparison == ">") return parse_integer(value.text).value_or(0) > parse_integer(operand);
  return comparison.empty() ? is_true(value)
                            : (value && value.text == operand) == (comparison == "==");
}

bool Scope::holds_any(const Datum& conditions) const {
  return std::ranges::any_of(one_or_many(conditions), [&](const Datum& one) { return holds(one); });
}

bool Scope::admits(const Datum& map) const {
  return std::ranges::all_of(one_or_many(map["if"]),
                             [&](const Datum& one) { return holds(one); }) &&
         !holds_any(map["unless"]);
}

std::vector<Scope> Scope::turns_of(const Datum& map) const {
  std::vector<Scope> turns;
  const auto add = [&](const Scope& outer) {
    Scope turn = outer.with_variables_of(map);
    if (turn.admits(map)) turns.push_back(std::move(turn));
  };
  if (!map["forEach"]) {
    add(*this);
    return turns;
  }
  Datum all = evaluate(map["forEach"]);
  const int64_t count = parse_integer(all.text).value_or(std::ssize(all.children));
  if (count > int64_t{limits::kRepeats})
    throw SyntaxError(
        0, fmt::format("{} has more than {} entries", quote(all.from.value_or(FieldPath()).str()),
                       limits::kRepeats));
  if (all.children.empty() && count > 0) all.children.assign(static_cast<size_t>(count), all);
  int64_t index = 0;
  for (const Datum& item : all.children) {
    if (!item) continue;
    Scope turn = *this;
    turn.bind("item", item);
    turn.bind("key", Datum::of_text(item.key));
    turn.bind("index", {.type = Value::Type::Integer, .text = std::to_string(index++)});
    add(turn);
  }
  return turns;
}

/// An item that gives a list adds all of that list's items.
Datum Scope::evaluate_list(const Datum& list) const {
  Datum result{.type = list.children.empty() ? Value::Type::List : Value::Type::Null};
  const auto add = [&](const Datum& value) {
    if (!result.from && (value.is_list() || !value)) result.from = value.from;
    if (value && (!value.is_list() || !value.children.empty())) result.type = Value::Type::List;
    append(result.children, one_or_many(value));
  };
  for (const Datum& item : list.children) {
    if (!item["forEach"]) {
      add(evaluate(item));
      continue;
    }
    for (const Scope& turn : turns_of(item)) add(turn.evaluate_map(item));
  }
  for (Datum& item : result.children) item.key.clear();
  return result;
}

Datum Scope::first_of(const Datum& options) const {
  Datum place;
  for (const Datum& option : options.children) {
    Datum value = evaluate(option);
    if (!value) {
      if (!place.from) place = std::move(value);
      continue;
    }
    if (!value.from) {
      value.from = place.from;
      value.is_exact = place.is_exact && value.children.empty();
    }
    return value;
  }
  return place;
}

Datum Scope::select_keys(const Datum& map) const {
  Datum whole = evaluate(map["from"]);
  for (const Datum& key : map["omit"].children)
    std::erase_if(whole.children, [&](const Datum& entry) { return entry.key == key.text; });
  if (!map["pick"]) return whole;
  Scope inner = *this;
  inner.bind("from", std::move(whole));
  Datum picked;
  for (const Datum& key : map["pick"].children)
    picked.set(key.text, inner.follow(fmt::format("$from[{}]", key.text)));
  return picked;
}

/// What another object gives is shown at the line that names that object.
Datum Scope::look_up(const Datum& map) const {
  const Datum name = evaluate(map["name"]);
  for (const Datum& kind : map["lookup"].children) {
    const Datum* found = name ? find_(kind.text, name.text) : nullptr;
    if (found == nullptr) continue;
    Datum object = *found;
    loosen(object, name.from, true);
    return object;
  }
  return {};
}

Datum Scope::evaluate_map(const Datum& map) const {
  if (const Datum* value = map.find("then")) return evaluate(*value);
  if (map["first"]) return first_of(map["first"]);
  if (map["from"]) return select_keys(map);
  if (map["lookup"]) return look_up(map);
  Datum result{.type = map.children.empty() ? Value::Type::Map : Value::Type::Null};
  if (map["estimate"]) {
    result = evaluate(map["estimate"]);
    loosen(result, std::optional(result.from), false);
    return result;
  }
  for (const Datum& layer : map["merge"].children) merge_data(result, evaluate(layer));
  for (const Datum& entry : map.children) {
    if (contains(std::array{"if", "unless", "let", "forEach", "merge"}, entry.key)) continue;
    if (is_arithmetic(entry.key)) {
      std::vector<Datum> operands;
      operands.reserve(entry.children.size());
      for (const Datum& operand : entry.children) operands.push_back(evaluate(operand));
      return calculate(entry.key, operands);
    }
    if (const Datum key = interpolate(entry.key)) result.set(key.text, evaluate(entry));
  }
  return map["call"] ? call_function(map["call"].text, result) : result;
}

Datum Scope::evaluate(const Datum& expression) const {
  if (expression.is_list()) return evaluate_list(expression);
  if (expression.is_map()) {
    const std::vector<Scope> turns = turns_of(expression);
    return turns.empty() ? Datum() : turns.front().evaluate_map(expression);
  }
  if (is_reference(expression.text)) return resolve(expression.text);
  return has_text(expression.text, "${") ? interpolate(expression.text) : expression;
}

}  // namespace schedlint::read
