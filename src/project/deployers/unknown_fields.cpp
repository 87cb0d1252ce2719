#include "project/deployers/unknown_fields.h"

#include <set>
#include "model/collections.h"
#include "model/text.h"
#include "project/deployers/ignored_fields.h"
#include "project/render/stand_ins.h"
#include "read/manifests.h"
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

bool has_variable(std::string_view text) { return has_text(text, "${"); }

void note_placeholders(Manifest& manifest, IsUnknown is_unknown) {
  std::erase_if(manifest.problems, [&](const FieldProblem& one) {
    return one.path == FieldPath{"sops"} ||
           is_unknown(manifest.source->locate(one.path, one.part).marked);
  });
  std::vector<FieldPath> fields;
  if (is_unknown(manifest.meta().ns.view())) fields = {{"metadata", "namespace"}};
  const bool has_stand_in = is_unknown(manifest.source->document().text());
  if (has_stand_in && !manifest.pod_sets().empty())
    manifest.unknown_fields.push_back(
        {{},
         "with the values that the repository does not show, its template may be the live one",
         Shown::Unread});
  if (has_stand_in)
    visit_object(manifest, [&](const read::Value& object) {
      append(fields, unknown_fields_in(object, is_unknown));
    });
  for (const FieldPath& field : fields) {
    const auto ignores_it = [&](const PodSet& set) { return !set.shape->depends_on(field); };
    if (!manifest.pod_sets().empty() && std::ranges::all_of(manifest.pod_sets(), ignores_it))
      continue;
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

/// Argo CD finds argocd-vault-plugin by these, and it fills in `<key>` and `<path:secret#key>`.
bool is_for_vault_plugin(const Manifest& manifest) {
  const std::string_view text = manifest.source->document().text();
  return has_text(text, "avp.kubernetes.io/path") || has_text(text, "<path:");
}

bool has_vault_placeholder(std::string_view text) {
  return text.find('>', text.find('<')) != std::string_view::npos;
}

/// Empty if the release was rendered as its deploy will render it.
std::string why_inexact(const Release& release) {
  const Rendered& rendered = release.rendered;
  if (!rendered.unset_variables.empty())
    return "it was rendered without the environment variable " + sample(rendered.unset_variables);
  if (!rendered.other_version.empty()) return "it was rendered from another version of its chart";
  if (!rendered.unfollowed.empty())
    return "schedlint does not follow " + sample(rendered.unfollowed);
  return rendered.guess;
}

/// A quota or a pool that may differ must not count against the workloads of other releases.
void note_inexact(Manifest& manifest, const std::string& why, Shown shown) {
  manifest.unknown_fields.push_back({{}, why, shown});
  if (contains(std::array{Kind::ResourceQuota, Kind::LimitRange, Kind::NodePool, Kind::NodeGroup,
                          Kind::RuntimeClass},
               manifest.meta().kind))
    manifest.unknown_fields.push_back({{"spec"}, why});
}

void note_ignored_fields(const Release& release, Manifest& manifest) {
  const auto rules = filtered(release.ignored_fields, [&](const IgnoredFields& rule) {
    return applies_to(rule, manifest.meta());
  });
  if (rules.empty()) return;
  visit_object(manifest, [&](const read::Value& object) {
    for (const IgnoredFields& rule : rules) {
      for (const FieldPath& field : fields_of(rule, object)) {
        if (is_read_by_checks(object, field))
          manifest.unknown_fields.push_back(
              {field, fmt::format("{} leaves {} as it is in the cluster", release.title,
                                  field.empty() ? "some fields" : quote(field.str()))});
      }
    }
  });
}

/// Lists the objects that bear on workloads and have an unknown field. One whose text has only a
/// placeholder there counts as unread. So in part does a workload whose pods may be any other's
/// affinity target.
void list_unsure_objects(Deploy& deploy) {
  std::erase_if(deploy.manifests, [&](const Manifest& manifest) {
    const Kind kind = manifest.meta().kind;
    bool is_unread = false;
    for (const UnknownField& field : manifest.unknown_fields) {
      const bool is_label = field.path.parent().last_key() == "labels";
      deploy.incomplete |= is_workload(kind) && (is_label || field.is_identity());
      // The proof asks about each label of a Namespace by itself.
      if (is_workload(kind) || field.path.empty() || (kind == Kind::Namespace && is_label))
        continue;
      Meta& meta = deploy.unsure_objects.emplace_back(manifest.meta(), field.why).first;
      if (field.is_identity()) meta.ns = {};
      is_unread |= field.shown == Shown::Placeholder;
      deploy.incomplete |= (is_unread || field.is_identity()) && kind != Kind::Service &&
                           kind != Kind::ServiceAccount && !info(kind).configures_admission;
    }
    return is_unread;
  });
}

}  // namespace

void note_unknown_fields(Release& release) {
  const std::string& hidden = release.rendered.hidden_values;
  const std::string why =
      hidden.empty() ? why_inexact(release) : hidden + " may give it any values";
  const std::string given = hidden.empty() ? "" : join(release.rendered.given_values, "\n");
  for (Manifest& manifest : release.deploy.manifests) {
    if (!release.root->is_named) note_placeholders(manifest, may_hold_unknown_field);
    if (release.tool == Tool::Application && is_for_vault_plugin(manifest))
      note_placeholders(manifest, has_vault_placeholder);
    note_ignored_fields(release, manifest);
    if (!why.empty()) note_inexact(manifest, why, hidden.empty() ? Shown::Likely : Shown::Default);
    if (hidden.empty() || manifest.pod_sets().empty()) continue;
    visit_object(manifest, [&](const read::Value& object) {
      note_given_values(object, {}, given, why, manifest);
    });
  }
  list_unsure_objects(release.deploy);
}

std::string why_dependants_are_inexact(const Release& release) {
  const Rendered& rendered = release.rendered;
  if (!rendered.unfollowed.empty())
    return fmt::format("schedlint does not follow {} in {}", sample(rendered.unfollowed),
                       release.title);
  if (!rendered.hidden_values.empty())
    return fmt::format("{} may give {} any values", rendered.hidden_values, release.title);
  return why_inexact(release);
}

void note_guess(Release& release, const std::string& why) {
  release.rendered.guess = why;
  for (Manifest& manifest : release.deploy.manifests) note_inexact(manifest, why, Shown::Likely);
  list_unsure_objects(release.deploy);
}

void note_variables(Deploy& deploy) {
  for (Manifest& manifest : deploy.manifests) {
    read::leave_variables_open(manifest);
    // Such a problem leaves a workload unjudged already, and says more.
    if (manifest.pod_sets().empty() ||
        !contains(manifest.problems, FieldProblem::Sort::Unmodelled, &FieldProblem::sort))
      note_placeholders(manifest, has_variable);
  }
  list_unsure_objects(deploy);
}

void note_overridable_fields(Release& release, const Release* with_stand_ins) {
  const std::string why = "a Secret that the repository does not show may set the same variable";
  std::map<ObjectId, const Manifest*> twins;
  std::set<ObjectId> unread_twins;
  if (with_stand_ins != nullptr) {
    for (const Manifest& twin : with_stand_ins->deploy.manifests) twins[twin.meta().id()] = &twin;
    for (const auto& [meta, reason] : with_stand_ins->deploy.unsure_objects)
      unread_twins.insert(meta.id());
  }
  for (Manifest& manifest : release.deploy.manifests) {
    const Manifest* twin = twins[manifest.meta().id()];
    if (twin == nullptr) {
      manifest.unknown_fields.push_back({unread_twins.contains(manifest.meta().id())
                                             ? FieldPath{"spec"}
                                             : FieldPath{"metadata", "name"},
                                         why});
    } else if (twin->source->document().text() != manifest.source->document().text() ||
               // A template has taken a decision on the variable.
               with_stand_ins->rendered.hidden_values != release.rendered.hidden_values) {
      for (const UnknownField& field : twin->unknown_fields)
        manifest.unknown_fields.push_back(
            {field.path, why, field.shown == Shown::Unread ? field.shown : Shown::Likely});
    }
  }
  list_unsure_objects(release.deploy);
}

}  // namespace schedlint::project
