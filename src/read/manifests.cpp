#include "read/manifests.h"

#include "model/collections.h"
#include "model/parallel.h"
#include "model/text.h"
#include "read/decode/decode.h"
#include "read/decode/object_type.h"
#include "read/decode/waivers.h"
#include "read/hooks.h"
#include "read/node_groups/formats.h"
#include "read/node_groups/node_groups.h"
#include "read/operators/custom_resource.h"
#include "read/syntax/ascii.h"
#include "read/syntax/documents.h"
#include "read/syntax/json_text.h"
#include "read/validate/validate.h"
#include "vendors/vendors.h"

namespace schedlint::read {
namespace {

/// The value of a key at column 0, if the document has exactly one such line and it is plain.
std::string_view top_level_word(std::string_view document, std::string_view key) {
  const std::string line_start = fmt::format("\n{}: ", key);
  const bool first = document.starts_with(line_start.substr(1));
  const size_t found = document.find(line_start);
  if (first == (found != std::string_view::npos)) return {};
  const size_t begin = first ? line_start.size() - 1 : found + line_start.size();
  if (document.find(line_start, begin) != std::string_view::npos) return {};
  const std::string_view word =
      document.substr(begin, document.find_first_of(" \r\n", begin) - begin);
  return word.find_first_of("\"'&*!{") == std::string_view::npos ? word : "";
}

size_t occurrences(std::string_view text, std::string_view part) {
  return split(text, part).size() - 1;
}

/// How many items a List in kubectl's layout has, if each plainly is of that kind; else 0.
size_t items_all_of_kind(std::string_view document, std::string_view kind) {
  const size_t items = occurrences(document, "\n- ");
  return items == occurrences(document, fmt::format("\n  kind: {}\n", kind)) &&
                 items == occurrences(document, "\n  kind:")
             ? items
             : 0;
}

void refuse_untyped(const Value& object, ObjectType type) {
  const bool looks_like_one =
      object.find("metadata") != nullptr && (!type.empty() || object.find("spec") != nullptr);
  // A chart's values may have a `kind` too.
  if (!looks_like_one && (!kind_named(type.kind) || object.count > 1)) return;
  throw SyntaxError(object.offset, fmt::format("this object has no `{}`",
                                               type.kind.empty() ? "kind" : "apiVersion"));
}

void refuse_bare_sequence(const Value& document) {
  if (document.type == Value::Type::List &&
      std::ranges::any_of(document.children(), [](const Value& item) {
        return item.find("apiVersion") != nullptr && item.find("kind") != nullptr;
      }))
    throw SyntaxError(document.offset, "kubectl does not take a bare sequence of objects",
                      "put `---` between them, or make them the `items` of a `kind: List`");
}

void refuse_slip_in_kind(const Value& object, ObjectType type) {
  if (!is_ascii(type.kind) || !is_ascii(type.api_version))
    throw SyntaxError(object.offset, "`apiVersion` and `kind` can hold only ASCII");
  const bool built_in = type.api_version.find('.') == std::string_view::npos;
  std::vector<std::string> kinds;
  for (const KindInfo& row : all_kinds()) {
    if ((built_in && row.is_workload && row.kind != Kind::Custom) || type.misspells(row))
      kinds.emplace_back(row.name);
  }
  const Value* kind = object.find("kind");
  if (const auto meant = nearest(type.kind, kinds); meant && kind != nullptr) {
    throw SyntaxError(kind->offset, fmt::format("there is no kind {}", quote(type.kind)),
                      fmt::format("write `{}`", *meant));
  }
}

/// Scalers name their workload as a Horizontal- or a VerticalPodAutoscaler does.
std::string_view target_of(const Value& object) {
  for (const char* key : {"scaleTargetRef", "targetRef", "workloadRef"}) {
    if (const Value* reference = object["spec"].find(key)) return reference->text_at("name");
  }
  return {};
}

void set_problems(Manifest& manifest, std::vector<FieldProblem> problems, const Value& object,
                  const SourceText& text) {
  manifest.problems = std::move(problems);
  if (!text.is_rendered()) leave_variables_open(manifest);
  for (FieldProblem& problem : manifest.problems)
    problem.remedies = remedies_for(problem, manifest.meta().kind, object, text.text());
}

class ManifestReader {
 public:
  ManifestReader(SourceTextPtr text, Symbol ns, Deploy& deploy, std::vector<InputError>& errors,
                 const CustomKinds& custom_kinds)
      : text_(std::move(text)),
        ns_(std::move(ns)),
        deploy_(deploy),
        errors_(errors),
        custom_kinds_(custom_kinds) {}

  void read(size_t begin, size_t end) {
    const DocumentHandler handler{
        .document = [&](const std::shared_ptr<const Tree>& tree) { add_all(tree); },
        .error = [&](const SyntaxError& error) { fail(error); },
        .skips = [&](std::string_view document) { return skips(document); }};
    if (end - begin == text_->text().size()) return read_documents(text_->text(), handler);
    read_yaml(text_->text(), begin, end, handler);
  }

 private:
  /// Most bytes of a real release are in a few large documents of no interest, such as CRDs.
  bool skips(std::string_view document) {
    constexpr size_t kLargeDocument = 8192;
    if (document.size() < kLargeDocument) return false;
    ObjectType type{top_level_word(document, "apiVersion"), top_level_word(document, "kind")};
    size_t objects = 1;
    if (has_text(document, "\nitems:")) {
      if (!type.kind.ends_with("List")) return false;
      type.kind.remove_suffix(4);
      objects = items_all_of_kind(document, type.kind);
    }
    const bool is_bulky = type.kind == "CustomResourceDefinition" || type.kind == "ConfigMap" ||
                          type.kind == "Secret" || type.kind == "ClusterRole" || type.is_custom();
    if (!is_bulky || objects == 0 || type.kind.empty() || (type.is_custom() && type.modelled()) ||
        GroupFormat::of_kind(type.group(), type.kind) != nullptr ||
        custom_kinds_.find(type.group(), type.kind) ||
        custom_kinds_.refers_to(type.group(), type.kind))
      return false;
    for (; objects > 0; --objects) pass_over(type, {}, document);
    return true;
  }

  /// An object that was not parsed has its `text` instead.
  void pass_over(ObjectType type, const Value& object, std::string_view text = {}) {
    ++deploy_.other_objects;
    note_kind(type, object, text);
  }

  CustomResource* note_kind(ObjectType type, const Value& object, std::string_view text = {}) {
    if (type.group().find('.') == std::string_view::npos) return nullptr;
    deploy_.other_kinds_and_files.emplace(type.kind, text_->file());
    CustomResource& noted = deploy_.other_kinds.emplace_back(
        CustomResource{.group = std::string(type.group()),
                       .kind = std::string(type.kind),
                       .name = std::string(object["metadata"].text_at("name")),
                       .target = std::string(target_of(object)),
                       .states_namespace = !object["metadata"].text_at("namespace").empty() ||
                                           has_text(text, "\n  namespace: "),
                       .brings = vendors::additions_of(type.group(), type.kind)});
    if (!noted.brings) noted.text = text.empty() ? json_of(object) : text;
    return &noted;
  }

  void note_hook(const Value& object, ObjectType type) {
    if (std::vector<Addition> effects = effects_of_hook(object); !effects.empty())
      deploy_.other_kinds.push_back({.kind = fmt::format("the hook {}", type.kind),
                                     .name = std::string(object["metadata"].text_at("name")),
                                     .brings = std::move(effects)});
  }

  void fail(const SyntaxError& error) {
    deploy_.incomplete = true;
    if (error.is_template && std::exchange(named_template_, true)) return;
    errors_.push_back(text_->error(error));
  }

  void add_all(const std::shared_ptr<const Tree>& tree) {
    try {
      const bool may_be_output = tree->is_json || tree->root.type == Value::Type::List ||
                                 trimmed(text_->text()).starts_with('{');
      if (may_be_output && ObjectType::of(tree->root).empty() && add_groups(tree->root, {})) return;
      refuse_bare_sequence(tree->root);
      refuse_cut_list(*tree, text_->text());
    } catch (const SyntaxError& error) {
      fail(error);
    }
    for_each_object(tree->root, [&](const Value& object, ObjectType type) {
      try {
        add(tree, object, type);
      } catch (SyntaxError& error) {
        if (error.offset == 0) error.offset = object.offset;
        fail(error);
      }
    });
  }

  void add(const std::shared_ptr<const Tree>& tree, const Value& object, ObjectType type) {
    if (type.kind.empty() || type.api_version.empty()) {
      refuse_untyped(object, type);
      ++deploy_.not_kubernetes;
      return;
    }
    note_hook(object, type);
    if (custom_kinds_.refers_to(type.group(), type.kind))
      deploy_.referred.push_back(to_referred_object(object, ns_));
    if (const CustomKindPtr custom = custom_kinds_.find(type.group(), type.kind)) {
      add_custom(custom, tree, object, type);
      return;
    }
    const std::optional<Kind> kind = type.modelled();
    if (!kind && add_groups(object, type)) return;
    if (!kind || kind == Kind::Event || !info(*kind).only_name.empty()) {
      refuse_slip_in_kind(object, type);
      pass_over(type, object);
      return;
    }
    Problems problems(object);
    const Field root(&object, problems);
    ObjectPtr decoded = share(decode_object(*kind, root, ns_));
    if (meta_of(*decoded).name.empty()) root.require("metadata").require("name");
    if (const auto* workload = object_as<Workload>(decoded.get())) {
      validate_workload(*workload, root);
    } else {
      validate_keys(name_of(*kind), root);
      validate_device_object(*kind, root);
    }
    Manifest manifest = manifest_for(std::move(decoded), tree, root, problems);
    if (problems.has_null_entry() && is_workload(*kind)) {
      Problems reported(object, true);
      manifest.with_nulls = share(decode_object(*kind, Field(&object, reported), ns_));
    }
    set_problems(manifest, std::move(problems.all()), object, *text_);
    deploy_.manifests.push_back(std::move(manifest));
  }

  /// False unless the document is in a format that describes node groups.
  bool add_groups(const Value& document, ObjectType type) {
    const std::optional<FoundGroups> found = find_node_groups(document);
    if (!found) return false;
    for (const FoundGroup& group : *found)
      deploy_.manifests.push_back(manifest_of_group(group, *text_));
    if (found->empty()) pass_over(type, document);
    return true;
  }

  void add_custom(const CustomKindPtr& kind, const std::shared_ptr<const Tree>& tree,
                  const Value& object, ObjectType type) {
    Problems problems(object);
    const Field root(&object, problems);
    DecodedResource decoded = decode_custom_resource(*kind, root, ns_);
    if (!decoded.object) {
      ++deploy_.other_objects;
      return;
    }
    if (CustomResource* noted = kind->adds_nothing ? nullptr : note_kind(type, object);
        noted != nullptr && kind->is_workload) {
      noted->is_described = true;
      // A kind that is known to bring nothing, such as a workflow's template, still brings nothing.
      if (!noted->brings || !noted->brings->empty())
        noted->brings = {Addition::Pods, Addition::Claims};
    }
    for (const FieldProblem& problem : decoded.problems) {
      const Value* value = value_at(object, problem.path);
      if (value != nullptr && has_text(value->text, "{{")) throw unrendered_template(value->offset);
    }
    Manifest manifest = manifest_for(share(std::move(*decoded.object)), tree, root, problems);
    append(decoded.problems, problems.all());
    set_problems(manifest, std::move(decoded.problems), object, *text_);
    if (!kind->refers_to.empty()) {
      manifest.complete = [kind, tree, &object](Manifest& own,
                                                const std::vector<ReferredObject>& others) {
        DecodedResource whole =
            decode_custom_resource(*kind, Field(&object), own.meta().ns, others);
        if (whole.object) own.object = share(std::move(*whole.object));
      };
    }
    deploy_.manifests.push_back(std::move(manifest));
  }

  Manifest manifest_for(ObjectPtr decoded, const std::shared_ptr<const Tree>& tree, Field root,
                        const Problems& problems) const {
    if (const auto offset = problems.template_offset()) throw unrendered_template(*offset);
    const Value& object = *root.value();
    Manifest manifest{.object = std::move(decoded),
                      .source = source_of(text_, tree, object),
                      .waivers = annotation_waivers(root),
                      .deploy = decode_deploy_marks(root)};
    manifest.deploy.is_helm_output = !manifest.source->rendering().template_name.empty();
    manifest.content = {tree, &object};
    for (InlineWaiver& waiver : manifest.waivers)
      waiver.span =
          manifest.source->locate({"metadata", "annotations", kWaiverAnnotation}, Part::Value);
    append(manifest.waivers, comment_waivers(*text_, *tree, object));
    return manifest;
  }

  SourceTextPtr text_;
  Symbol ns_;
  Deploy& deploy_;
  std::vector<InputError>& errors_;
  const CustomKinds& custom_kinds_;
  bool named_template_ = false;
};

}  // namespace

void read_manifests(const SourceTextPtr& text, const Symbol& ns, Deploy& deploy,
                    std::vector<InputError>& errors, const CustomKinds& custom_kinds) {
  constexpr size_t kBytesForAThread = size_t{128} << 10U;
  // A template gets one error, however many of its documents are broken.
  const bool may_be_template = !text->is_rendered() && has_text(text->text(), "\n{{");
  const std::vector<size_t> cuts =
      cut_between_documents(text->text(), may_be_template ? text->text().size() : kBytesForAThread);
  if (cuts.size() == 2)
    return ManifestReader(text, ns, deploy, errors, custom_kinds).read(0, cuts.back());
  std::vector<std::pair<Deploy, std::vector<InputError>>> parts(cuts.size() - 1);
  in_parallel(parts.size(), parts.size(), [&](size_t at) {
    ManifestReader(text, ns, parts[at].first, parts[at].second, custom_kinds)
        .read(cuts[at], cuts[at + 1]);
  });
  for (auto& [part, its_errors] : parts) {
    append_deploy(std::move(part), deploy);
    append(errors, its_errors);
  }
}

void append_deploy(Deploy part, Deploy& whole) {
  std::ranges::move(part.manifests, std::back_inserter(whole.manifests));
  std::ranges::move(part.other_kinds, std::back_inserter(whole.other_kinds));
  whole.other_objects += part.other_objects;
  whole.not_kubernetes += part.not_kubernetes;
  whole.incomplete |= part.incomplete;
  whole.other_kinds_and_files.merge(part.other_kinds_and_files);
  append(whole.unsure_objects, part.unsure_objects);
  append(whole.helm_releases, part.helm_releases);
  append(whole.referred, part.referred);
  append(whole.created_namespaces, part.created_namespaces);
}

void leave_variables_open(Manifest& manifest) {
  for (FieldProblem& problem : manifest.problems) {
    const std::string value = manifest.source->scalar_at(problem.path);
    if (!has_text(value, "${")) continue;
    problem = {.path = problem.path,
               .message = fmt::format("{} takes a substitution", quote(value)),
               .sort = FieldProblem::Sort::Unmodelled};
  }
}

void complete_references(Deploy& deploy, const std::vector<ReferredObject>& live) {
  deploy.referred.insert(deploy.referred.begin(), live.begin(), live.end());
  for (Manifest& manifest : deploy.manifests) {
    if (manifest.complete && !deploy.referred.empty()) manifest.complete(manifest, deploy.referred);
  }
}

}  // namespace schedlint::read
