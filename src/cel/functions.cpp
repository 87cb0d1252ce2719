#include "cel/functions.h"

#include <re2/re2.h>

#include <cmath>

#include "cel/semver.h"
#include "model/collections.h"
#include "model/text.h"

namespace schedlint::cel {
namespace {

bool is_number(const Value& value) { return value.type == Type::Int || value.type == Type::Double; }

double as_double(const Value& value) {
  return value.type == Type::Int ? static_cast<double>(value.number) : value.real;
}

/// Of two values of one type, or two numbers.
std::partial_ordering order(const Value& left, const Value& right) {
  if (left.type == Type::Double || right.type == Type::Double)
    return as_double(left) <=> as_double(right);
  if (left.type == Type::String) return left.text <=> right.text;
  if (left.type == Type::Quantity) return left.amount <=> right.amount;
  if (left.type != Type::Semver) return left.number <=> right.number;
  return Semver::parse(left.text).value().compare(Semver::parse(right.text).value());
}

Value is_less(const Call& call) { return Value::boolean(order(call[0], call[1]) < 0); }
Value is_greater(const Call& call) { return Value::boolean(order(call[0], call[1]) > 0); }
Value is_at_most(const Call& call) { return Value::boolean(order(call[0], call[1]) <= 0); }
Value is_at_least(const Call& call) { return Value::boolean(order(call[0], call[1]) >= 0); }
Value compare_to(const Call& call) {
  return Value::integer(is_greater(call).number - is_less(call).number);
}

Value integer_arithmetic(const Call& call) {
  const __int128_t left = call.arguments.size() == 1 ? 0 : call[0].number;
  const __int128_t right = call.arguments.back().number;
  const char sign = call.expr.text.front();
  if (right == 0 && sign == '/') return Value::error("division by zero");
  if (right == 0 && sign == '%') return Value::error("modulus by zero");
  __int128_t result = left + right;
  if (sign == '-') result = left - right;
  if (sign == '*') result = left * right;
  if (sign == '/') result = left / right;
  if (sign == '%') result = left % right;
  const auto narrow = static_cast<int64_t>(result);
  return narrow == result ? Value::integer(narrow) : Value::error("integer overflow");
}

Value negative_double(const Call& call) { return {.type = Type::Double, .real = -call[0].real}; }
Value negation(const Call& call) { return Value::boolean(call[0].is(false)); }
Value not_implemented(const Call& /*call*/) { return {}; }
Value itself(const Call& call) { return call[0]; }

Value concatenation(const Call& call) {
  if (call[0].text.size() + call[1].text.size() > kMostBytes) return {};
  return Value::string(call.arena.keep(std::string(call[0].text).append(call[1].text)));
}

Value string_size(const Call& call) {
  return Value::integer(std::ranges::count_if(call[0].text, starts_character));
}
Value item_count(const Call& call) { return Value::integer(std::ssize(call[0].items)); }
Value starts_with(const Call& call) {
  return Value::boolean(call[0].text.starts_with(call[1].text));
}
Value ends_with(const Call& call) { return Value::boolean(call[0].text.ends_with(call[1].text)); }
Value has_part(const Call& call) { return Value::boolean(has_text(call[0].text, call[1].text)); }
Value lower_ascii(const Call& call) {
  return Value::string(call.arena.keep(lowercase(call[0].text)));
}

Value upper_ascii(const Call& call) {
  std::string text(call[0].text);
  for (char& byte : text)
    byte = byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
  return Value::string(call.arena.keep(std::move(text)));
}

Value substring(const Call& call) {
  const std::string_view text = call[0].text;
  const int64_t size = string_size(call).number;
  if (size != std::ssize(text)) return {};  // Its positions are not those of the bytes.
  const int64_t begin = call[1].number;
  const int64_t end = call.arguments.size() > 2 ? call[2].number : size;
  if (begin < 0 || begin > end || end > size) return Value::error("index out of range");
  return Value::string(text.substr(static_cast<size_t>(begin), static_cast<size_t>(end - begin)));
}

Value matches_pattern(const Call& call) {
  // Compiling one for each device would cost more than the step limit accounts for.
  if (!call.expr.pattern) return {};
  const re2::StringPiece text(call[0].text.data(), call[0].text.size());
  return Value::boolean(re2::RE2::PartialMatch(text, *call.expr.pattern));
}

Value string_to_int(const Call& call) {
  const std::optional<int64_t> number = parse_integer(call[0].text);
  return number ? Value::integer(*number)
                : Value::error("type conversion error from 'string' to 'int'");
}

Value double_to_int(const Call& call) {
  return std::abs(call[0].real) < 1e18 ? Value::integer(static_cast<int64_t>(call[0].real))
                                       : Value();
}

Value int_to_string(const Call& call) {
  return Value::string(call.arena.keep(std::to_string(call[0].number)));
}
Value bool_to_string(const Call& call) {
  return Value::string(call[0].is(true) ? "true" : "false");
}

/// A `Quantity` keeps thousandths, and Kubernetes keeps billionths.
bool may_be_finer_than_millis(std::string_view text) {
  const size_t point = text.find('.');
  const bool has_fraction = point != std::string_view::npos;
  return text.ends_with('n') || text.ends_with('u') || has_text(lowercase(text), "e-") ||
         (has_fraction &&
          (text.ends_with('m') ||
           std::min(text.find_first_not_of("0123456789", point + 1), text.size()) > point + 4));
}

Value to_quantity(const Call& call) {
  const std::optional<Quantity> amount = Quantity::parse(call[0].text);
  if (!amount)
    return Value::error(
        "quantities must match the regular expression "
        "'^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
  return may_be_finer_than_millis(call[0].text) ? Value()
                                                : Value{.type = Type::Quantity, .amount = *amount};
}

Value is_quantity(const Call& call) {
  return Value::boolean(Quantity::parse(call[0].text).has_value());
}

Value to_semver(const Call& call) {
  const bool normalizes = call.arguments.size() > 1 && call[1].is(true);
  const std::string_view text =
      normalizes ? call.arena.keep(Semver::normalized(call[0].text)) : call[0].text;
  return Semver::parse(text) ? Value{.type = Type::Semver, .text = text}
                             : Value::error("No Major.Minor.Patch elements found");
}

Value is_semver(const Call& call) { return Value::boolean(!to_semver(call).is_failure()); }

template <size_t Position>
Value version_part(const Call& call) {
  return Value::integer(std::get<Position>(Semver::parse(call[0].text).value().numbers));
}

Value has_value(const Call& call) { return Value::boolean(!call[0].items.empty()); }

void add_comparisons(std::vector<Overload>& all) {
  using enum Type;
  const std::vector<std::vector<Type>> ordered{{Bool, Bool},     {Int, Int},    {String, String},
                                               {Double, Double}, {Int, Double}, {Double, Int}};
  for (const std::vector<Type>& pair : ordered) {
    all.push_back({"<", false, pair, Bool, is_less});
    all.push_back({">", false, pair, Bool, is_greater});
    all.push_back({"<=", false, pair, Bool, is_at_most});
    all.push_back({">=", false, pair, Bool, is_at_least});
  }
  for (const Type type : {Quantity, Semver}) {
    all.push_back({"isLessThan", true, {type, type}, Bool, is_less});
    all.push_back({"isGreaterThan", true, {type, type}, Bool, is_greater});
    all.push_back({"compareTo", true, {type, type}, Int, compare_to});
  }
}

std::vector<Overload> list_overloads() {
  using enum Type;
  std::vector<Overload> all{
      {"!", false, {Bool}, Bool, negation},
      {"-", false, {Int}, Int, integer_arithmetic},
      {"-", false, {Double}, Double, negative_double},
      {"%", false, {Int, Int}, Int, integer_arithmetic},
      {"+", false, {String, String}, String, concatenation},
      {"startsWith", true, {String, String}, Bool, starts_with},
      {"endsWith", true, {String, String}, Bool, ends_with},
      {"contains", true, {String, String}, Bool, has_part},
      {"lowerAscii", true, {String}, String, lower_ascii},
      {"upperAscii", true, {String}, String, upper_ascii},
      {"substring", true, {String, Int}, String, substring},
      {"substring", true, {String, Int, Int}, String, substring},
      {"int", false, {Int}, Int, itself},
      {"int", false, {String}, Int, string_to_int},
      {"int", false, {Double}, Int, double_to_int},
      {"string", false, {String}, String, itself},
      {"string", false, {Int}, String, int_to_string},
      {"string", false, {Bool}, String, bool_to_string},
      {"string", false, {Double}, String, not_implemented},
      {"quantity", false, {String}, Quantity, to_quantity},
      {"isQuantity", false, {String}, Bool, is_quantity},
      {"semver", false, {String}, Semver, to_semver},
      {"semver", false, {String, Bool}, Semver, to_semver},
      {"isSemver", false, {String}, Bool, is_semver},
      {"isSemver", false, {String, Bool}, Bool, is_semver},
      {"major", true, {Semver}, Int, version_part<0>},
      {"minor", true, {Semver}, Int, version_part<1>},
      {"patch", true, {Semver}, Int, version_part<2>},
      {"hasValue", true, {Optional}, Bool, has_value},
  };
  for (const std::string_view sign : {"+", "-", "*", "/"}) {
    all.push_back({sign, false, {Int, Int}, Int, integer_arithmetic});
    all.push_back({sign, false, {Double, Double}, Double, not_implemented});
  }
  for (const bool is_method : {false, true}) {
    all.push_back({"size", is_method, {String}, Int, string_size});
    all.push_back({"size", is_method, {List}, Int, item_count});
    all.push_back({"size", is_method, {Entries}, Int, item_count});
    all.push_back({"matches", is_method, {String, String}, Bool, matches_pattern});
  }
  add_comparisons(all);
  return all;
}

}  // namespace

const std::vector<Overload>& all_overloads() {
  static const std::vector<Overload> kOverloads = list_overloads();
  return kOverloads;
}

Value equal(const Value& left, const Value& right) {
  if (left.type == right.type || (is_number(left) && is_number(right)))
    return Value::boolean(order(left, right) == 0);
  return left.type == Type::Quantity || left.type == Type::Semver ? Value::no_overload()
                                                                  : Value::boolean(false);
}

std::shared_ptr<const re2::RE2> compile_pattern(std::string_view pattern) {
  auto compiled = std::make_shared<const re2::RE2>(std::string(pattern), re2::RE2::Quiet);
  using re2::RE2;
  if (compiled->ok()) return compiled;
  // Go's library has forms and sizes that this one lacks, so only these faults are sure.
  const bool is_sure = contains(
      std::array{RE2::ErrorMissingBracket, RE2::ErrorMissingParen, RE2::ErrorUnexpectedParen,
                 RE2::ErrorTrailingBackslash, RE2::ErrorRepeatArgument},
      compiled->error_code());
  if (!is_sure) throw CompileError::unsupported("the pattern " + quote(pattern));
  throw CompileError(Fault::Sort::Type, quote(pattern) + " is not a regular expression");
}

}  // namespace schedlint::cel
