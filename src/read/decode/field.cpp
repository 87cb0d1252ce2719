#include "read/decode/field.h"

#include <array>

#include "model/collections.h"
#include "model/field_names.h"
#include "model/text.h"
#include "read/limits.h"

namespace schedlint::read {
namespace {

using Type = Value::Type;

std::string_view name_of(Type type) {
  return std::array{"null",     "a boolean", "a whole number", "a number",
                    "a string", "a list",    "a mapping"}
      .at(static_cast<size_t>(type));
}

std::optional<std::string> likely_quantity(std::string_view text) {
  std::string guess(text);
  std::erase(guess, ' ');
  if (guess.ends_with('B') || guess.ends_with('b')) guess.pop_back();
  if (guess.ends_with('i') || guess.ends_with('I')) guess.pop_back();
  const size_t unit =
      guess.empty() ? std::string::npos : std::string("kmgtKMGT").find(guess.back());
  if (unit != std::string::npos) {
    guess.back() = std::string_view("KMGT")[unit % 4];
    if (guess.size() > 1 && Quantity::parse(guess + "i")) return guess + "i";
  }
  return std::nullopt;
}

}  // namespace

// Paths are found only for problems, so that decoding a sound object builds none.
std::optional<FieldPath> path_to(const Value& from, const Value& target) {
  if (&from == &target) return FieldPath();
  for (size_t index = 0; index < from.count; ++index) {
    const Value& child = from.children()[index];
    if (const std::optional<FieldPath> rest = path_to(child, target)) {
      return (from.type == Type::Map ? FieldPath{child.key} : FieldPath() / index) / *rest;
    }
  }
  return std::nullopt;
}

void Problems::add(const Value& value, FieldProblem problem) {
  const bool missing = problem.sort == FieldProblem::Sort::Missing;
  // Lesser problems must not crowd out a refusal.
  const size_t room =
      limits::kProblemsPerObject * (problem.sort == FieldProblem::Sort::Invalid ? 2 : 1);
  if (contains(seen_, &value) || problems_.size() >= room) return;
  if (!missing) seen_.push_back(&value);
  if (value.text.find("{{") != std::string_view::npos) template_offset_ = value.offset;
  problem.path = path_to(*root_, value).value_or(FieldPath()) / problem.path;
  problems_.push_back(std::move(problem));
}

Field Field::operator[](std::string_view name) const {
  return {expect(Type::Map) ? value_->find(name) : nullptr, problems_};
}

Field Field::at(const FieldPath& keys) const {
  Field field(keys.empty() ? nullptr : value_, problems_);
  for (const FieldPath::Step& key : keys.steps()) field = field[std::get<std::string>(key)];
  return field;
}

Field::Range Field::children(Type type) const {
  if (!expect(type)) return {{}, problems_};
  if (value_->count > limits::kEntries) {
    throw SyntaxError(value_->offset, fmt::format("{} has more than the limit of {} entries",
                                                  quote(value_->key), limits::kEntries));
  }
  return {value_->children(), problems_};
}

Field::Range Field::items() const { return children(Type::List); }

Field::Range Field::entries() const { return children(Type::Map); }

std::string_view Field::text() const { return expect(Type::String) ? value_->text : ""; }

bool Field::flag() const { return expect(Type::Bool) && value_->text == "true"; }

std::optional<int64_t> Field::int64() const {
  if (!expect(Type::Integer)) return std::nullopt;
  const std::optional<int64_t> number = parse_integer(value_->text);
  if (!number) refuse("the number does not fit in 64 bits");
  return number;
}

std::optional<int32_t> Field::int32() const {
  const std::optional<int64_t> number = int64();
  if (!number) return std::nullopt;
  if (std::in_range<int32_t>(*number)) return static_cast<int32_t>(*number);
  refuse("the number must be between -2147483648 and 2147483647");
  return std::nullopt;
}

Quantity Field::quantity() const {
  if (!*this) return {};
  if (!value_->is_scalar()) {
    refuse(fmt::format("expected a quantity, found {}", name_of(value_->type)));
    return {};
  }
  const std::optional<Quantity> amount = Quantity::parse(value_->text);
  if (!amount) {
    const auto meant = likely_quantity(key() == "cpu" ? "" : value_->text);
    refuse(quote(value_->text) + " is not a quantity",
           meant
               ? fmt::format("write `{}`", *meant)
               : "write a number with an optional suffix, such as `250m`, `1.5`, `512Mi` or `2Gi`",
           Repair::respell(meant));
  }
  return amount.value_or(Quantity());
}

std::optional<size_t> Field::one_of(std::initializer_list<std::string_view> names) const {
  const std::string_view word = text();
  if (word.empty()) return std::nullopt;
  const auto* found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<size_t>(found - names.begin());
  const std::vector<std::string> choices(names.begin(), names.end());
  const std::optional<std::string> meant = nearest(word, choices);
  Repair repair = Repair::respell(meant);
  // `Nin` is near `In`, and means the opposite.
  if (meant && (!is_plain_slip(word, *meant) || word.starts_with('!')))
    repair.intent = Intent::Changed;
  report({.message = fmt::format("{} is not one of {}", quote(word), join(choices, ", ")),
          .help = meant ? fmt::format("write `{}`", *meant) : "",
          .repair = repair,
          .is_unknown_word = !meant || !is_plain_slip(word, *meant)});
  return std::nullopt;
}

void Field::refuse(std::string message, std::string help, Repair repair) const {
  report({.message = std::move(message), .help = std::move(help), .repair = std::move(repair)});
}

void Field::refuse_key(std::string message, std::string help, Repair repair) const {
  report({.part = Part::Key,
          .message = std::move(message),
          .help = std::move(help),
          .repair = std::move(repair)});
}

void Field::report(FieldProblem problem) const {
  if (value_ != nullptr && problems_ != nullptr) problems_->add(*value_, std::move(problem));
}

Field Field::require(std::string_view name) const {
  const Field child = (*this)[name];
  const bool empty = !child || (child.value_->text.empty() && child.value_->count == 0 &&
                                child.value_->type != Type::Map);
  if (empty) {
    report({.path = {name},
            .part = Part::Key,
            .message = fmt::format("`{}` is required and must not be empty", name),
            .sort = FieldProblem::Sort::Missing});
  }
  return child;
}

void Field::refuse_type(Type wanted) const {
  std::string help;
  Repair repair;
  if (wanted == Type::String && value_->is_scalar()) {
    repair.sort = Repair::Sort::Quote;
    help = fmt::format("put it in quotes: without them YAML reads it as {}", value_->text);
  } else if (wanted == Type::List) {
    repair.sort = Repair::Sort::Enlist;
    help = value_->is_scalar()
               ? fmt::format("write {}", quote(fmt::format("[\"{}\"]", value_->text)))
               : "start each entry with `- `";
  } else if (wanted == Type::Map && value_->type == Type::List) {
    help = key() == kRequired ? "put the list under `nodeSelectorTerms:`"
                              : "remove the `- ` before its entries";
  } else if (wanted == Type::Map) {
    help = "write its entries below it, as `key: value`";
  } else if (wanted == Type::String && key() == "matchLabels") {
    help = "leave out `matchLabels:`, and write the labels directly";
  } else if (value_->text.starts_with('$')) {
    help = "substitute variables before linting";
  } else if (value_->type == Type::String &&
             (wanted == Type::Bool || (wanted == Type::Integer && parse_integer(value_->text)))) {
    help = "remove the quotes";
    repair.sort = Repair::Sort::Unquote;
  }
  refuse(fmt::format("{} must be {}, not {}", key().empty() ? "this entry" : quote(key()),
                     name_of(wanted), name_of(value_->type)),
         help, repair);
}

void allow_keys(Field map, const std::vector<std::string>& keys) {
  for (const Field entry : map.entries()) {
    if (contains(keys, entry.key())) continue;
    const auto meant = nearest(entry.key(), keys);
    entry.refuse_key(
        "unknown key " + quote(entry.key()),
        meant ? fmt::format("write `{}`", *meant) : "the keys here are " + join(keys, ", "));
  }
}

}  // namespace schedlint::read
