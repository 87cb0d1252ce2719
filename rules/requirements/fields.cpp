// `fields`. They are the manifest's own, since a default that every pod gets is nobody's choice.

#include "rules/fields.h"

#include "model/text.h"
#include "predict/admission/device_claims.h"
#include "predict/controllers/claims.h"
#include "read/syntax/value.h"
#include "rules/remedies.h"
#include "rules/requirements/requirement_check.h"

namespace schedlint::rules {
namespace {

/// One place where a workload has a field.
struct FieldUse {
  FieldPath path;
  std::string value;
  bool is_default = false;  ///< It is not written, and has this value all the same.
};

class FieldFinder {
 public:
  explicit FieldFinder(const Subject& subject) : subject_(subject), spec_(subject.written()) {}

  /// Why the last field's uses may be more than those found; usually empty.
  std::string unknown;

  std::vector<FieldUse> uses_of(require::Field field) {
    using enum require::Field;
    uses_.clear();
    unknown.clear();
    const FieldPath own = customary::kPodSpec / name_of(field);
    const FieldPath affinity = customary::kPodSpec / "affinity" / name_of(field);
    switch (field) {
      case NodeName:
        add(own, subject_.set().pod.node_name.view());
        break;
      case NodeSelector:
        for (const auto& [key, value] : spec_.node_selector) add(own / key.view(), key.view());
        break;
      case NodeAffinity:
        add(affinity, spec_.node_terms                 ? "required"
                      : spec_.node_preferences.empty() ? ""
                                                       : "preferred");
        break;
      case PodAffinity:
        add_terms(affinity, spec_.terms.affinity, spec_.terms.preferred_affinity);
        break;
      case PodAntiAffinity:
        add_terms(affinity, spec_.terms.anti_affinity, spec_.terms.preferred_anti_affinity);
        break;
      case TopologySpreadConstraints:
        for (size_t at = 0; at < spec_.spreads.size(); ++at)
          add(own / at, spec_.spreads[at].topology_key.view());
        break;
      case Tolerations:
        add_tolerations(own);
        break;
      case HostPort:
        add_host_ports();
        break;
      case HostNetwork:
        add(own, spec_.host_network ? "true" : "");
        break;
      case PriorityClassName:
        add_priority_class(own);
        break;
      case SchedulerName:
        uses_.push_back(
            {own, either(spec_.scheduler.str(), "default-scheduler"), spec_.scheduler.empty()});
        break;
      case RuntimeClassName:
        add(own, spec_.runtime_class.view());
        break;
      case StorageClassName:
        add_storage_classes();
        break;
      case DeviceClassName:
        add_device_classes();
        break;
      case Strategy:
        add_strategy();
        break;
      case DoNotDisrupt:
      case SafeToEvict:
        add_annotation(name_of(field));
        break;
    }
    return uses_;
  }

 private:
  void add(FieldPath path, std::string_view value) {
    if (!value.empty()) uses_.push_back({std::move(path), std::string(value)});
  }

  /// The webhook and an audit see a bare Pod with all that the API server has added to it.
  bool has_been_admitted() const {
    return subject_.traits().is_bare_pod && !subject_.applied().manifest->is_merged();
  }

  void add_tolerations(const FieldPath& path) {
    for (size_t at = 0; at < spec_.tolerations.size(); ++at) {
      const Symbol& key = spec_.tolerations[at].key;
      const bool is_usually_added =
          key.view().starts_with("node.kubernetes.io/") || subject_.pod().requests().get(key) > 0;
      if (!has_been_admitted() || !is_usually_added)
        add(path / at, either(key.str(), "(every taint)"));
    }
  }

  void add_priority_class(const FieldPath& path) {
    const auto* named = subject_.state().objects().find<PriorityClass>(spec_.priority_class.view());
    if (!has_been_admitted() || named == nullptr || !named->global_default)
      add(path, spec_.priority_class.view());
  }

  void add_terms(const FieldPath& path, const std::vector<PodTerm>& required,
                 const std::vector<PodTerm>& preferred) {
    add(path, !required.empty() ? "required" : preferred.empty() ? "" : "preferred");
  }

  void add_host_ports() {
    for (const bool is_init : {false, true}) {
      const std::vector<Container>& list = is_init ? spec_.init_containers : spec_.containers;
      for (size_t at = 0; at < list.size(); ++at) {
        for (size_t port = 0; port < list[at].ports.size(); ++port) {
          // With `hostNetwork`, each port is the host's.
          const Port& one = list[at].ports[port];
          const FieldPath path = customary::kPodSpec / (is_init ? "initContainers" : "containers") /
                                 at / "ports" / port;
          if (one.host_port != 0 || spec_.host_network)
            add(one.host_port != 0 ? path / "hostPort" : path,
                std::to_string(one.host_port != 0 ? one.host_port : one.container_port));
        }
      }
    }
  }

  void add_storage_classes() {
    const predict::AppliedState& state = subject_.state();
    const Pod& pod = subject_.pod();
    for (const PodVolume& volume : pod.volumes) {
      if (volume.claim.empty()) continue;
      const std::optional<Claim> claim = predict::claim_for(state.objects(), pod, volume);
      const std::optional<std::string> written = volume.claim_template
                                                     ? volume.claim_template->storage_class
                                                 : claim ? claim->spec.storage_class
                                                         : std::nullopt;
      const std::string name = written.value_or(claim ? std::string(claim->class_name()) : "");
      if (!written && name.empty())
        unknown = "it is not known which class its claim " + quote(volume.name) + " has";
      if (claim) uses_.push_back({volume_path(subject_, volume), name, !written});
    }
  }

  void add_device_classes() {
    const Catalog& objects = subject_.state().objects();
    const Symbol& ns = subject_.workload().meta.ns;
    for (size_t at = 0; at < spec_.resource_claims.size(); ++at) {
      const PodResourceClaim& entry = spec_.resource_claims[at];
      const Object* claim =
          entry.claim.empty()
              ? objects.find(Kind::ResourceClaimTemplate, ns.view(), entry.claim_template.view())
              : objects.find(Kind::ResourceClaim, ns.view(), entry.claim.view());
      if (claim == nullptr) {
        unknown = "its resource claim " + quote(entry.name) +
                  " is neither in the files nor in the snapshot";
        continue;
      }
      for (const DeviceRequest& request : predict::device_claim_spec(*claim)->requests) {
        for (const auto& choice : request.choices)
          add(customary::kPodSpec / "resourceClaims" / at, choice.device_class.view());
      }
    }
  }

  void add_strategy() {
    const std::string_view key = subject_.traits().strategy_key;
    if (key.empty()) return;
    uses_.push_back({{"spec", key, "type"},
                     std::array{"RollingUpdate", "Recreate", "OnDelete"}.at(
                         static_cast<size_t>(subject_.set().strategy.type)),
                     !subject_.workload().written.has(Digest() / "spec" / key)});
  }

  void add_annotation(std::string_view key) {
    const FieldPath path = customary::kTemplate / "metadata" / "annotations" / key;
    if (const read::Value* pod = subject_.applied().written_template()) {
      add(path, (*pod)["metadata"]["annotations"].text_at(key));
    } else if (const FieldDigests& digests = subject_.set().template_digests;
               digests.empty() ||
               digests.find(Digest() / "spec" / "template" / "metadata" / "annotations" / key)) {
      unknown = "the annotations of its pods are not known";
    }
  }

  const Subject& subject_;
  const PodSpec& spec_;
  std::vector<FieldUse> uses_;
};

/// A class of storage or of devices is asked only of a workload that has such claims.
bool can_have(const Subject& subject, require::Field field) {
  if (field == require::Field::StorageClassName) return !subject.pod().volumes.empty();
  if (field == require::Field::DeviceClassName) return !subject.written().resource_claims.empty();
  return field != require::Field::Strategy || !subject.traits().strategy_key.empty();
}

void require_field(require::Field field, FieldFinder& finder, RequirementCheck& check) {
  const Subject& subject = check.subject();
  const std::vector<FieldUse> uses = finder.uses_of(field);
  if (!can_have(subject, field) || (!uses.empty() && !contains(uses, true, &FieldUse::is_default)))
    return;
  if (!finder.unknown.empty() && uses.empty()) return check.skip(finder.unknown);
  const auto& effects = subject.outcome.sample.effects;
  const std::string name(name_of(field));
  if (effects && std::ranges::any_of(effects->made, [&](const admission::Edit& edit) {
        return has_text(edit.what, quote(name));
      }))
    return;
  check
      .breach(fmt::format("must set {}", quote(name)),
              check.admission_doubt({"spec " + name, "spec affinity " + name}))
      .at_key(uses.empty() ? customary::kPodSpec / name
                           : std::ranges::find(uses, true, &FieldUse::is_default)->path);
}

}  // namespace

void enforce(const require::Fields& rules, RequirementCheck& check) {
  FieldFinder finder(check.subject());
  const auto uses_of = [&](require::Field field) {
    std::vector<FieldUse> uses = finder.uses_of(field);
    if (!finder.unknown.empty()) check.skip(finder.unknown);
    return uses;
  };
  for (const require::Field field : rules.forbidden) {
    for (const FieldUse& use : uses_of(field)) {
      if (!use.is_default)
        check
            .breach(fmt::format("may not set {}", quote(name_of(field))), {}, 1,
                    {std::string(name_of(field))})
            .at_key(use.path)
            .remedy(remove_field(use.path));
    }
  }
  for (const require::Field field : rules.required) require_field(field, finder, check);
  for (const auto& [field, values] : rules.allowed) {
    for (const FieldUse& use : uses_of(field)) {
      if (matches_any(values, use.value) || (use.is_default && use.value.empty())) continue;
      check
          .breach(fmt::format("has {} for {}{}, which is not allowed", quote(use.value),
                              quote(name_of(field)), use.is_default ? " by default" : ""),
                  {}, 1, {fmt::format("{}={}", name_of(field), use.value)})
          .at(use.path)
          .help(values.empty() ? "remove it" : "use one of " + sample(quote_each(values), 8));
    }
  }
}

}  // namespace schedlint::rules
