// tests/recordings/kubelet holds what a real kubelet did with each of these.

#include "predict/start_faults.h"

#include "model/footprint.h"
#include "model/sysctls.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/controllers/claims.h"
#include "read/decode/field.h"
#include "read/document.h"
#include "schedule/predicates.h"
#include "schedule/volumes.h"
#include "vendors/platforms.h"

namespace schedlint::predict {
namespace {

using read::Field;

class StartCheck {
 public:
  StartCheck(const AppliedState& state, const AppliedPodSet& applied, const AdmittedPod& sample)
      : state_(state),
        applied_(applied),
        pod_(*sample.pod),
        effects_(sample.effects.get()),
        mutated_(effects_ != nullptr && effects_->mutated ? read::to_tree(*effects_->mutated)
                                                          : nullptr),
        spec_(Field(mutated_ ? &mutated_->root : applied.written_template())["spec"]) {}

  std::optional<Refusal> run() const {
    note_node_settings();
    for (const auto check :
         {&StartCheck::forbidden_sysctl, &StartCheck::unbacked_huge_pages, &StartCheck::root_user,
          &StartCheck::tiny_limit, &StartCheck::shared_block_disk}) {
      if (std::optional<Refusal> fault = (this->*check)()) return fault;
    }
    return std::nullopt;
  }

 private:
  void note(std::string what) const {
    if (state_.knows_nodes())
      state_.unknowns().note(Unknowns::Topic::KubeletSetting, applied_.workload().meta.title(),
                             std::move(what));
  }

  bool has_ready_pod(const std::function<bool(const PodSpec&)>& like) const {
    const auto shows = [&](const OwnPod& own) {
      return own.node && own.pod->ready && like(*own.pod->spec);
    };
    return std::ranges::any_of(applied_.pods, shows) || std::ranges::any_of(applied_.ending, shows);
  }

  void note_node_settings() const {
    const PodSpec& spec = *pod_.spec;
    if (spec.runtime_class.empty() && !spec.has_own_users) return;
    const NodeIndex& nodes = state_.start().nodes();
    const auto* runtime = state_.objects().find<RuntimeClass>(spec.runtime_class.view());
    const bool is_listed =
        (runtime == nullptr || !runtime->handler.empty()) &&
        schedule::selected_nodes(nodes, spec)
            .where([&](NodeId node) { return nodes[node].runtime_handlers.empty(); })
            .empty();
    if (is_listed || has_ready_pod([&](const PodSpec& other) {
          return other.runtime_class == spec.runtime_class &&
                 other.has_own_users == spec.has_own_users;
        }))
      return;
    if (spec.has_own_users) note("have user namespaces");
    if (runtime != nullptr) note("have the handler of RuntimeClass " + quote(spec.runtime_class));
  }

  /// Empty unless a webhook or a policy may change the field in a way that helps.
  std::string doubt_about(std::string_view path, bool is_cured_by_adding) const {
    if (applied_.methods.is_partial()) return "the live object may have the rest of the field";
    for (const admission::OpenEdit& edit :
         effects_ != nullptr ? std::span(effects_->open) : std::span<const admission::OpenEdit>()) {
      if (!edit.by.empty() && (is_cured_by_adding || !edit.only_adds) &&
          edit.touches(admission::path_of(path)))
        return edit.by + " may change that at admission";
    }
    return {};
  }

  std::string why_forbidden(std::string_view sysctl) const {
    const SysctlScope scope = scope_of_sysctl(sysctl);
    if (scope == SysctlScope::Node) return "belongs to the whole node";
    if (scope == SysctlScope::Network && spec_["hostNetwork"].flag())
      return "is the node's own, with `hostNetwork`";
    return scope == SysctlScope::Ipc && spec_["hostIPC"].flag()
               ? "is the node's own, with `hostIPC`"
               : "";
  }

  std::optional<Refusal> forbidden_sysctl() const {
    const int32_t minor = state_.cluster().minor_version();
    size_t at = 0;
    for (const Field sysctl : spec_["securityContext"]["sysctls"].items()) {
      const std::string_view name = sysctl["name"].text();
      const FieldPath field = customary::kPodSpec / "securityContext" / "sysctls" / at++ / "name";
      if (const std::string why = why_forbidden(name); !why.empty() && !name.empty())
        return Refusal{.reason = Refusal::Reason::CannotStart,
                       .message = fmt::format("the sysctl {} {}", quote(name), why),
                       .field = field,
                       .by = "SysctlForbidden",
                       .doubt = doubt_about("spec securityContext sysctls", false)};
      if (!is_safe_sysctl(replace_all(name, "/", "."), minor != 0 ? minor : kModelledMinor))
        note("allow the unsafe sysctl " + quote(name));
    }
    return std::nullopt;
  }

  bool is_mounted(std::string_view volume) const {
    for (const char* list : {"containers", "initContainers"}) {
      for (const Field container : spec_[list].items()) {
        for (const Field mount : container["volumeMounts"].items()) {
          if (mount["name"].text() == volume) return true;
        }
      }
    }
    return false;
  }

  std::optional<Refusal> unbacked_huge_pages() const {
    size_t at = 0;
    for (const Field volume : spec_["volumes"].items()) {
      const size_t position = at++;
      const std::string_view medium = volume["emptyDir"]["medium"].text();
      if (!medium.starts_with("HugePages") || !is_mounted(volume["name"].text())) continue;
      std::vector<Symbol> sizes;
      for (const auto& [name, amount] : pod_total(*pod_.spec, &ResourceNeeds::requests)) {
        if (is_huge_pages(name) &&
            (medium == "HugePages" || huge_page_size(name.view()) == huge_page_size(medium)))
          sizes.push_back(name);
      }
      if (sizes.size() == 1) continue;
      return Refusal{
          .reason = Refusal::Reason::CannotStart,
          .message = fmt::format("its volume {} is of {}, and it requests {}",
                                 quote(volume["name"].text()), quote(medium),
                                 sizes.empty() ? "no such pages" : "pages of several sizes"),
          .field = customary::kPodSpec / "volumes" / position / "emptyDir" / "medium",
          .by = "FailedMount",
          .waits_on_node = true,
          .doubt = doubt_about("spec containers * resources limits hugepages-2Mi", true)};
    }
    return std::nullopt;
  }

  /// A container's own setting comes before the pod's.
  std::optional<Refusal> root_user() const {
    if (pod_.spec->os == "windows") return std::nullopt;
    for (const char* list : {"initContainers", "containers"}) {
      size_t at = 0;
      for (const Field container : spec_[list].items()) {
        const FieldPath own_path = customary::kPodSpec / list / at++;
        const Field own = container["securityContext"];
        const auto setting = [&](const char* key) {
          return (own[key] ? own : spec_["securityContext"])[key];
        };
        if (!setting("runAsNonRoot").flag() || setting("runAsUser").int32() != 0) continue;
        const bool is_plain = applied_.live == nullptr || (own["runAsUser"] && own["runAsNonRoot"]);
        return Refusal{
            .reason = Refusal::Reason::CannotStart,
            .message = fmt::format("container {} has `runAsNonRoot`, and runs as user 0",
                                   quote(container["name"].text())),
            .field = (own["runAsUser"] ? own_path : customary::kPodSpec) / "securityContext" /
                     "runAsUser",
            .by = "CreateContainerConfigError",
            .waits_on_node = true,
            .doubt = is_plain ? doubt_about(fmt::format("spec {} * securityContext", list), true)
                              : "the live container may have a setting of its own"};
      }
    }
    return std::nullopt;
  }

  /// runc fails with 2Mi and starts with 4Mi. A limit below 512Ki is a slip in its unit, which the
  /// rule `suspicious-quantity` reports with a fix.
  std::optional<Refusal> tiny_limit() const {
    constexpr int64_t kKibibyte = 1024;
    for (const bool is_init : {false, true}) {
      const std::vector<Container>& list =
          is_init ? applied_.set.pod.spec.init_containers : applied_.set.pod.spec.containers;
      for (size_t at = 0; at < list.size(); ++at) {
        const Container* admitted = pod_.spec->find_container(list[at].name);
        const Quantity limit =
            admitted != nullptr ? admitted->resources.limits.get(known::kMemory) : Quantity();
        if (limit.units() < 512 * kKibibyte || limit.units() >= 3 * kKibibyte * kKibibyte ||
            has_ready_pod([&](const PodSpec& other) {
              const Container* twin = other.find_container(list[at].name);
              return twin != nullptr && twin->resources.limits.get(known::kMemory) == limit;
            }))
          continue;
        return Refusal{.reason = Refusal::Reason::CannotStart,
                       .message = fmt::format(
                           "a memory limit of {} is too small to start a container", limit.str()),
                       .field = customary::kPodSpec / (is_init ? "initContainers" : "containers") /
                                at / "resources" / "limits" / "memory",
                       .by = "FailedCreatePodSandBox",
                       .waits_on_node = true,
                       .doubt = "a leaner runtime than runc may start it"};
      }
    }
    return std::nullopt;
  }

  std::optional<Refusal> shared_block_disk() const {
    const Catalog& objects = state_.objects();
    for (const PodVolume& volume : pod_.volumes) {
      const std::optional<Claim> claim = claim_for(objects, pod_, volume);
      if (!claim || !claim->spec.modes.write_many || claim->spec.block || claim->bound ||
          !claim->spec.volume_name.empty())
        continue;
      const auto* storage_class = objects.find<StorageClass>(claim->class_name());
      const Symbol driver =
          storage_class != nullptr ? csi_driver_for(storage_class->provisioner) : Symbol();
      if (!vendors::makes_block_disks(driver) || !schedule::volumes_for(objects, *claim).empty())
        continue;
      const auto shows_sharing = [&](const Volume* made) {
        return made->storage_class == claim->class_name() && made->modes.write_many && !made->block;
      };
      if (std::ranges::any_of(state_.cluster().objects().list<Volume>(), shows_sharing)) continue;
      return Refusal{.reason = Refusal::Reason::AccessMode,
                     .message = fmt::format("claim {} is ReadWriteMany, and StorageClass {} makes "
                                            "disks that one node writes to",
                                            quote(claim->meta.name), quote(claim->class_name())),
                     .by = driver.str(),
                     .resource = volume.name,
                     .is_of_claim = true,
                     .doubt = "the driver's version, and the class's parameters, are not known"};
    }
    return std::nullopt;
  }

  const AppliedState& state_;
  const AppliedPodSet& applied_;
  const Pod& pod_;
  const admission::Effects* effects_;
  std::unique_ptr<read::Tree> mutated_;
  Field spec_;  ///< Absent for an object of a snapshot, and for an operator's pods.
};

}  // namespace

std::optional<Refusal> start_fault(const AppliedState& state, const AppliedPodSet& applied,
                                   const AdmittedPod& sample) {
  return StartCheck(state, applied, sample).run();
}

std::optional<Cause> unmountable_volume(const ClusterOverlay& overlay, const Pod& pod,
                                        NodeId node) {
  for (size_t at = 0; at < pod.volumes.size(); ++at) {
    if (pod.volumes[at].claim.empty()) continue;
    const Claim* claim = schedule::claim_of(overlay.objects(), pod, pod.volumes[at]);
    const auto* volume =
        claim != nullptr ? overlay.objects().find<Volume>(claim->spec.volume_name) : nullptr;
    const bool has_class =
        claim != nullptr && overlay.objects().find<StorageClass>(claim->class_name()) != nullptr;
    if (claim == nullptr ? overlay.shows(Claim::kKind, pod.meta.ns)
                         : !claim->bound && (has_class || overlay.shows(Kind::StorageClass)))
      return cause::ClaimUnavailable{at};
    if (volume != nullptr && !schedule::nodes_reaching(overlay.nodes(), *volume).contains(node))
      return cause::VolumeUnreachable{at};
  }
  return std::nullopt;
}

}  // namespace schedlint::predict
