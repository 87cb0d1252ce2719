#include <array>

#include "model/collections.h"
#include "model/text.h"
#include "read/validate/key_schema.h"
#include "read/validate/validate.h"

namespace schedlint::read {
namespace {

/// Every mapping that takes `key` and lacks it, and those that could be made to hold it.
void add_homes(const Shape& shape, const Value* value, const FieldPath& path, std::string_view key,
               std::vector<FieldPath>& homes) {
  static constexpr auto kMayBeMade = std::to_array<std::string_view>(
      {"affinity", "resources", "strategy", "updateStrategy", "rollingUpdate", "labelSelector"});
  if (value != nullptr && value->type == Value::Type::List) {
    for (size_t at = 0; at < value->count; ++at)
      add_homes(shape, &value->children()[at], path / at, key, homes);
    return;
  }
  for (const SchemaKey& known : shape.keys) {
    const Value* child = value != nullptr ? value->find(known.name) : nullptr;
    if (known.name == key && (child == nullptr || child->type == Value::Type::Null))
      homes.push_back(path / key);
    if (!known.shape.empty() && (child != nullptr || contains(kMayBeMade, known.name)))
      add_homes(*find_shape(known.shape), child, path / known.name, key, homes);
  }
}

std::vector<Remedy> relocations(const FieldPath& stray, Kind kind, const Value& object) {
  const std::string_view key = stray.last_key();
  std::vector<FieldPath> homes;
  if (stray.parent().last_key() == "resources") homes.push_back(stray.parent() / "requests" / key);
  if (const Shape* shape = find_shape(name_of(kind)); shape != nullptr && homes.empty())
    add_homes(*shape, &object, {}, key, homes);
  const auto nearness = [&](const FieldPath& home) {
    return std::ranges::mismatch(home.steps(), stray.steps()).in1 - home.steps().begin();
  };
  std::ranges::stable_sort(homes, std::greater(), nearness);
  std::vector<Remedy> remedies;
  remedies.reserve(homes.size());
  for (size_t at = 0; at < homes.size(); ++at) {
    remedies.push_back(
        {fmt::format("move {} under {}", quote(key), quote(homes[at].parent().str())),
         {Change::move(stray, homes[at])},
         Intent::Kept,
         at > 0 && nearness(homes[at]) == nearness(homes[at - 1])});
  }
  return remedies;
}

}  // namespace

std::vector<Remedy> remedies_for(const FieldProblem& problem, Kind kind, const Value& object,
                                 std::string_view source) {
  const FieldPath& field = problem.path;
  const Value* value = value_at(object, field);
  if (value == nullptr) return {};
  const std::string& meant = problem.repair.spelling;
  const std::string_view written =
      value->type == Value::Type::String ? value->text : source.substr(value->offset, value->width);
  switch (problem.repair.sort) {
    case Repair::Sort::Respell:
      return {{"write " + quote(meant),
               {problem.part == Part::Key ? Change::rename(field, meant)
                                          : Change::set_text(field, meant)},
               problem.repair.intent}};
    case Repair::Sort::Quote:
      return {{fmt::format("put {} in quotes", quote(written)),
               {Change::set_text(field, written)},
               Intent::Kept},
              {"write " + quote(json_string(value->text)), {Change::set_text(field, value->text)}}};
    case Repair::Sort::Unquote:
      return {{"remove the quotes", {Change::set(field, std::string(value->text))}, Intent::Kept}};
    case Repair::Sort::Enlist:
      return {{"make it a list",
               {value->is_scalar() ? Change::set(field, fmt::format("[{}]", json_string(written)))
                                   : Change::move(field, field / size_t{0})},
               Intent::Kept}};
    case Repair::Sort::Relocate:
      return relocations(field, kind, object);
    case Repair::Sort::Drop:
      return {{"remove " + quote(field.last_key()), {Change::remove(field)}}};
    case Repair::Sort::None:
      break;
  }
  return {};
}

}  // namespace schedlint::read
