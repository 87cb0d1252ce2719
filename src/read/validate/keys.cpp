#include <algorithm>

#include "model/text.h"
#include "read/validate/key_schema.h"
#include "read/validate/validate.h"

namespace schedlint::read {
namespace {

using Sort = FieldProblem::Sort;

/// The key that `written` is a typo for, or the start of.
const SchemaKey* likely_key(const Shape& shape, std::string_view written) {
  constexpr size_t kShortestStart = 5;
  std::vector<std::string> names;
  names.reserve(shape.keys.size());
  for (const SchemaKey& key : shape.keys) names.emplace_back(key.name);
  if (const auto name = nearest(written, names)) return shape.find(*name);
  const auto found = std::ranges::find_if(shape.keys, [&](const SchemaKey& key) {
    return written.size() >= kShortestStart && key.name.starts_with(written);
  });
  return found != shape.keys.end() ? &*found : nullptr;
}

const Shape* home_of(std::string_view written) {
  for (const Shape& shape : shapes()) {
    const SchemaKey* key = shape.find(written);
    if (key != nullptr && key->bears_on_scheduling) return &shape;
  }
  return nullptr;
}

FieldProblem judge_stray_key(const Shape& shape, std::string_view key) {
  FieldProblem problem{.part = Part::Key,
                       .message = fmt::format("unknown field {}", quote(key)),
                       .is_stray_key = true};
  const SchemaKey* meant = likely_key(shape, key);
  if (meant != nullptr) problem.help = fmt::format("write `{}`", meant->name);
  if (meant != nullptr) problem.repair = Repair::respell(std::string(meant->name));
  if (shape.name == "PodSpec" && (key == "workloadRef" || key == "schedulingGroup")) {
    problem.message = fmt::format("`{}` asks for gang scheduling", key);
    problem.sort = Sort::Unmodelled;
    problem.gate = Feature::GangScheduling;
  } else if (meant != nullptr && meant->bears_on_scheduling) {
    problem.sort = Sort::Invalid;
  } else if (const Shape* home = home_of(key)) {
    problem.message = fmt::format("{} does not belong here", quote(key));
    problem.help = fmt::format("it is a field of {}", home->place);
    problem.repair = {Repair::Sort::Relocate};
  } else if (key.find('/') != std::string_view::npos) {
    problem.help =
        "it looks like a label or a resource: indent it under the key that it belongs to";
  } else if (key.starts_with("\xC2\xA0")) {
    problem.help = "the line is indented with no-break spaces: use plain ones";
  } else {
    const bool all_scheduling = std::ranges::all_of(shape.keys, &SchemaKey::bears_on_scheduling);
    problem.sort = all_scheduling ? Sort::Unsupported : Sort::UnknownKey;
  }
  return problem;
}

bool is_helm_context(const Value& map) {
  return std::ranges::all_of(std::array{"Capabilities", "Release", "Values"},
                             [&](std::string_view key) { return map.find(key) != nullptr; });
}

void check(const Shape& shape, Field field) {
  if (!field) return;
  if (field.value()->type == Value::Type::List) {
    for (const Field item : field.items()) check(shape, item);
  }
  if (field.value()->type != Value::Type::Map) return;  // The decoder reports wrong types.
  if (is_helm_context(*field.value())) {
    field.report({.part = Part::Key,
                  .message = quote(field.key()) + " holds all of Helm's context, and not its value",
                  .help = "in the template, write `toYaml .` in place of `toYaml $`",
                  .sort = Sort::UnknownKey,
                  .is_stray_key = true});
    return;
  }
  for (const Field entry : field.entries()) {
    if (const SchemaKey* key = shape.find(entry.key())) {
      if (!key->shape.empty()) check(*find_shape(key->shape), entry);
    } else if (entry) {  // `kubectl apply` drops a null before the server sees it.
      entry.report(judge_stray_key(shape, entry.key()));
    }
  }
}

}  // namespace

void validate_keys(std::string_view shape, Field object) {
  if (const Shape* found = find_shape(shape)) check(*found, object);
}

}  // namespace schedlint::read
