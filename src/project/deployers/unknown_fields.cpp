#include "project/deployers/unknown_fields.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/render/stand_ins.h"
#include "read/syntax/documents.h"

namespace schedlint::project {
namespace {

using Shown = UnknownField::Shown;

/// Parses the manifest's document again.
void visit_object(const Manifest& manifest, const std::function<void(const read::Value&)>& visit) {
  const auto document = manifest.source->document();
  const auto visit_tree = [&](const auto& tree) {
    if (const read::Value* object = read::value_at(tree->root, document.object)) visit(*object);
  };
  read::read_documents(document.text(), {.document = visit_tree});
}

void note_stand_ins(Manifest& manifest) {
  std::erase_if(manifest.problems, [&](const FieldProblem& one) {
    return one.path == FieldPath{"sops"} ||
           may_hold_unknown_field(manifest.source->locate(one.path, one.part).marked);
  });
  std::vector<FieldPath> fields;
  if (may_hold_unknown_field(manifest.meta().ns.view())) fields = {{"metadata", "namespace"}};
  const bool has_stand_in = may_hold_unknown_field(manifest.source->document().text());
  if (has_stand_in && !manifest.pod_sets().empty())
    manifest.unknown_fields.push_back(
        {{},
         "with the values that the repository does not show, its template may be the live one",
         Shown::Unread});
  if (has_stand_in)
    visit_object(manifest,
                 [&](const read::Value& object) { append(fields, unknown_fields_in(object)); });
  for (const FieldPath& field : fields) {
    // Only Pod Security reads a security context, so the pods can still be placed.
    const bool is_security = contains(field.steps(), FieldPath::Step("securityContext"));
    manifest.unknown_fields.push_back(
        {field,
         quote(field.str()) +
             " comes from a secret or a variable that the repository does not show",
         is_security ? Shown::Likely : Shown::Placeholder});
    if (!is_security) manifest.problems.clear();
  }
}

/// A scalar that stands in the release's own values is probably meant, unlike the chart's default.
void note_given_values(const read::Value& value, const FieldPath& path, const std::string& given,
                       const std::string& why, Manifest& manifest) {
  if (value.type == read::Value::Type::String && !value.text.empty() && has_text(given, value.text))
    manifest.unknown_fields.push_back({path, why});
  size_t index = 0;
  for (const read::Value& child : value.children())
    note_given_values(child, child.key.empty() ? path / index++ : path / child.key, given, why,
                      manifest);
}

/// Empty if the release was rendered as its deploy will render it.
std::string why_inexact(const Release& release) {
  const Rendered& rendered = release.rendered;
  if (!rendered.unset_variables.empty())
    return "it was rendered without the environment variable " + sample(rendered.unset_variables);
  if (!rendered.other_version.empty()) return "it was rendered from another version of its chart";
  if (release.root->guessed_values.empty()) return {};
  return fmt::format("nothing says that {} goes to this cluster; say so under `clusters`",
                     quote(release.root->guessed_values));
}

/// A quota or a class bears on every workload, so one with an unknown field counts as unread.
/// So in part does a workload whose pods may be any other's affinity target.
void set_other_objects_aside(Deploy& deploy) {
  for (const Manifest& manifest : deploy.manifests) {
    deploy.incomplete |= std::ranges::any_of(manifest.unknown_fields, [](const UnknownField& one) {
      return one.is_identity() || one.path.parent().last_key() == "labels";
    });
  }
  deploy.incomplete |=
      std::erase_if(deploy.manifests, [](const Manifest& one) {
        return one.pod_sets().empty() &&
               std::ranges::any_of(one.unknown_fields,
                                   [](const UnknownField& field) { return !field.path.empty(); });
      }) > 0;
}

}  // namespace

void note_unknown_fields(Release& release) {
  const std::string& hidden = release.rendered.hidden_values;
  const std::string why =
      hidden.empty() ? why_inexact(release) : hidden + " may give it any values";
  for (Manifest& manifest : release.deploy.manifests) {
    if (!release.root->is_named) note_stand_ins(manifest);
    if (!why.empty())
      manifest.unknown_fields.push_back({{}, why, hidden.empty() ? Shown::Likely : Shown::Default});
    if (hidden.empty() || manifest.pod_sets().empty()) continue;
    visit_object(manifest, [&](const read::Value& object) {
      note_given_values(object, {}, join(release.rendered.given_values, "\n"), why, manifest);
    });
  }
  set_other_objects_aside(release.deploy);
}

void note_overridable_fields(Release& release, const Release* with_stand_ins) {
  const std::string why = "a Secret that the repository does not show may set the same variable";
  std::map<ObjectId, const Manifest*> twins;
  if (with_stand_ins != nullptr) {
    for (const Manifest& twin : with_stand_ins->deploy.manifests) twins[twin.meta().id()] = &twin;
  }
  for (Manifest& manifest : release.deploy.manifests) {
    const Manifest* twin = twins[manifest.meta().id()];
    if (twin == nullptr) {
      manifest.unknown_fields.push_back({{"metadata", "name"}, why});
    } else if (twin->source->document().text() != manifest.source->document().text()) {
      for (const UnknownField& field : twin->unknown_fields)
        manifest.unknown_fields.push_back(
            {field.path, why, field.shown == Shown::Unread ? field.shown : Shown::Likely});
    }
  }
  set_other_objects_aside(release.deploy);
}

}  // namespace schedlint::project
