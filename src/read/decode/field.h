#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/manifest.h"
#include "read/syntax/value.h"

namespace schedlint::read {

std::optional<FieldPath> path_to(const Value& from, const Value& target);

/// Gathers what is wrong with one object, at most once for each value.
class Problems {
 public:
  /// `keeps_nulls` reads a null in a map of labels or amounts as the empty value.
  explicit Problems(const Value& root, bool keeps_nulls = false)
      : root_(&root), keeps_nulls_(keeps_nulls) {}

  void add(const Value& value, FieldProblem problem);
  std::vector<FieldProblem>& all() { return problems_; }
  /// Where a refused value holds `{{`, which says more than the refusal does.
  std::optional<size_t> template_offset() const { return template_offset_; }
  /// Notes a null in such a map, and says whether it counts.
  bool keep_null() {
    has_null_entry_ = true;
    return keeps_nulls_;
  }
  bool has_null_entry() const { return has_null_entry_; }

 private:
  const Value* root_;
  bool keeps_nulls_;
  bool has_null_entry_ = false;
  std::vector<const Value*> seen_;
  std::vector<FieldProblem> problems_;
  std::optional<size_t> template_offset_;
};

/// A field that may be absent. Reading it as the wrong type records a problem and gives the empty
/// value, so a decoder needs no error paths.
class Field {
 public:
  class Range;

  Field(const Value* value, Problems& problems) : value_(value), problems_(&problems) {}
  /// Drops its problems: for what an API server has accepted, or another reader reports.
  explicit Field(const Value* value) : value_(value) {}

  /// Present and not null.
  explicit operator bool() const { return value_ != nullptr && value_->type != Value::Type::Null; }
  /// For an entry of a map of labels or amounts. Some apply methods drop a null, and some store it.
  bool is_stored() const { return *this || (problems_ != nullptr && problems_->keep_null()); }
  const Value* value() const { return value_; }
  std::string_view key() const { return value_->key; }

  Field operator[](std::string_view name) const;
  /// Absent for an empty path.
  Field at(const FieldPath& keys) const;
  /// Another value of the same document.
  Field beside(const Value& value) const { return {&value, problems_}; }
  Range items() const;
  Range entries() const;

  std::string_view text() const;
  std::string str() const { return std::string(text()); }
  Symbol symbol() const { return Symbol(text()); }
  bool flag() const;
  std::optional<int64_t> int64() const;
  std::optional<int32_t> int32() const;
  Quantity quantity() const;
  /// The position of its text among `names`; nothing if it is absent or none of them.
  std::optional<size_t> one_of(std::initializer_list<std::string_view> names) const;

  void refuse(std::string message, std::string help = {}, Repair repair = {}) const;
  void refuse_key(std::string message, std::string help = {}, Repair repair = {}) const;
  void report(FieldProblem problem) const;
  /// Whether the object so far holds a value that a later Kubernetes release may have added.
  bool met_unknown_word() const {
    return problems_ != nullptr &&
           std::ranges::any_of(problems_->all(), &FieldProblem::is_unknown_word);
  }
  /// The child, with a problem if it is absent or empty.
  Field require(std::string_view name) const;

 private:
  Field(const Value* value, Problems* problems) : value_(value), problems_(problems) {}

  bool expect(Value::Type type) const {
    if (value_ != nullptr && value_->type == type) return true;
    if (*this) refuse_type(type);
    return false;
  }
  void refuse_type(Value::Type wanted) const;
  Range children(Value::Type type) const;

  const Value* value_;
  Problems* problems_ = nullptr;
};

class Field::Range {
 public:
  struct Iterator {
    const Value* at;
    Problems* problems;

    Field operator*() const { return {at, problems}; }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };

  Range(std::span<const Value> values, Problems* problems) : values_(values), problems_(problems) {}
  Iterator begin() const { return {values_.data(), problems_}; }
  Iterator end() const { return {values_.data() + values_.size(), problems_}; }
  size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }

 private:
  std::span<const Value> values_;
  Problems* problems_;
};

/// Refuses any other key of the map.
void allow_keys(Field map, const std::vector<std::string>& keys);

template <typename Decode>
auto decode_each(Field list, Decode decode) {
  std::vector<std::invoke_result_t<Decode, Field>> decoded;
  const Field::Range items = list.items();
  decoded.reserve(items.size());
  for (const Field item : items) decoded.push_back(std::invoke(decode, item));
  return decoded;
}

}  // namespace schedlint::read
