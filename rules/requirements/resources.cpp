// `resources`. Amounts are those of the pod as admitted, so a LimitRange's defaults count, and an
// injected sidecar need not state any.

#include <cmath>
#include "model/footprint.h"
#include "model/text.h"
#include "model/well_known.h"
#include "rules/fields.h"
#include "rules/requirements/requirement_check.h"

namespace schedlint::rules {
namespace {

double ratio_of(Quantity part, Quantity whole) {
  return static_cast<double>(part.millis()) /
         static_cast<double>(std::max<int64_t>(whole.millis(), 1));
}

class ResourceCheck {
 public:
  ResourceCheck(const require::Resources& rules, RequirementCheck& check)
      : rules_(rules), check_(check), subject_(check.subject()), spec_(*subject_.pod().spec) {}

  void run() {
    for (const bool is_init : {false, true}) {
      const std::vector<Container>& written =
          is_init ? subject_.written().init_containers : subject_.written().containers;
      for (size_t at = 0; at < written.size(); ++at) {
        if (const Container* admitted = spec_.find_container(written[at].name))
          check_container(
              *admitted,
              customary::kPodSpec / (is_init ? "initContainers" : "containers") / at / "resources");
      }
    }
    check_totals();
    if (const std::string_view qos = qos_class(spec_);
        !rules_.qos_classes.empty() && !contains(rules_.qos_classes, qos))
      check_
          .breach(fmt::format("has the QoS class {}, and must be {}", qos,
                              join(rules_.qos_classes, " or ")),
                  doubt_of_filling())
          .at_key(customary::kPodSpec / "containers" / size_t{0} / "resources")
          .help("a pod is Guaranteed if each container's CPU and memory requests equal its limits");
    if (rules_.max_percent_of_node) check_share(*rules_.max_percent_of_node);
  }

 private:
  std::string doubt_of_filling() const {
    const auto& uncertain = subject_.set().operated->uncertain;
    if (uncertain.contains(UncertainField::Requests)) return uncertain.at(UncertainField::Requests);
    return check_.admission_doubt(
        {"spec containers * resources requests cpu", "spec containers * resources * memory"});
  }

  /// Adding to a pod cannot lower an amount.
  std::string doubt_of_lowering(bool is_so_as_written = false) const {
    const auto& effects = subject_.outcome.sample.effects;
    const bool may_differ =
        effects &&
        (std::ranges::any_of(effects->open,
                             [](const admission::OpenEdit& edit) {
                               return !edit.only_adds &&
                                      edit.touches({"spec", "containers", "*", "resources"});
                             }) ||
         (!is_so_as_written &&
          contains(effects->made, admission::Certainty::Likely, &admission::Edit::certainty)));
    return may_differ ? "admission may give its pods other amounts than those predicted" : "";
  }

  void check_container(const Container& container, const FieldPath& path) {
    const ResourceNeeds& own = container.resources;
    std::vector<std::string> missing;
    for (const Symbol& name : rules_.requests) {
      if (!own.requests.get(name).is_positive() && !spec_.resources.requests.contains(name))
        missing.push_back(name.str() + " request");
    }
    for (const Symbol& name : rules_.limits) {
      if (!own.limits.get(name).is_positive() && !spec_.resources.limits.contains(name))
        missing.push_back(name.str() + " limit");
    }
    // What an operator adds has no field in the resource that could state an amount.
    const bool is_added =
        subject_.traits().has_operator &&
        subject_.set().operated->written->spec.find_container(container.name) == nullptr;
    if (!missing.empty() && (!is_added || container.name == spec_.containers.front().name))
      check_
          .breach(fmt::format("states no {} for container {}", join(missing, " and no "),
                              quote(container.name)),
                  either(doubt_of_filling(), is_added ? "its operator may fill them in" : ""),
                  static_cast<double>(missing.size()))
          .at_key(path);
    for (const auto& [name, most] : rules_.max_limit_ratio) {
      const Quantity request = own.requests.get(name);
      const Quantity* limit = own.limits.find(name);
      const double allowed = ratio_of(most, Quantity::from_units(1));
      if (limit == nullptr && !contains(rules_.limits, name) &&
          !spec_.resources.limits.contains(name)) {
        check_
            .breach(
                fmt::format(
                    "has no {} limit for container {}, and may have at most {:g} times its request",
                    name, quote(container.name), allowed),
                doubt_of_filling(), static_cast<double>(kUnlimited))
            .at_key(path);
      } else if (limit != nullptr && ratio_of(*limit, request) > allowed) {
        check_
            .breach(fmt::format("limits container {} to {} {} and requests {}; the limit may be at "
                                "most {:g} times the request",
                                quote(container.name), limit->str(), name, request.str(), allowed),
                    doubt_of_lowering(), ratio_of(*limit, request))
            .at(path / "limits" / name.view());
      }
    }
  }

  ResourceList written_requests() const {
    PodSpec written = subject_.written();
    apply_container_defaults(written);
    return pod_total(written, &ResourceNeeds::requests);
  }

  void check_totals() {
    const ResourceList requests = pod_total(spec_, &ResourceNeeds::requests);
    for (const auto& [name, most] : rules_.max) {
      if (const Quantity own = requests.get(name); own > most)
        check_
            .breach(fmt::format("requests {} {} for each pod, and may request at most {}",
                                own.str(), name, most.str()),
                    doubt_of_lowering(written_requests().get(name) > most), ratio_of(own, most))
            .at(request_path(subject_, name));
    }
    for (const auto& [name, least] : rules_.min) {
      if (const Quantity own = requests.get(name); own < least)
        check_
            .breach(fmt::format("requests {} {} for each pod, and must request at least {}",
                                own.str(), name, least.str()),
                    doubt_of_filling(), ratio_of(least, own))
            .at(request_path(subject_, name));
    }
  }

  /// Of the smallest node that it can land on. A node that is made to fit its pods says nothing.
  void check_share(int64_t most) {
    const predict::Eligibility* eligibility =
        check_.eligibility(filtered(subject_.state().pools(), [](const NodePool* pool) {
          return pool->allocatable.has_value();
        }));
    if (eligibility == nullptr) return check_.skip(check_.why_no_placement());
    const NodeIndex& nodes = eligibility->nodes();
    std::tuple<double, NodeId, const Symbol*> largest{};
    for (const auto& [name, amount] : {std::pair(&known::kCpu, &Resources::cpu),
                                       std::pair(&known::kMemory, &Resources::memory)}) {
      std::pair<int64_t, NodeId> smallest{INT64_MAX, 0};
      for (const NodeId node : eligibility->eligible())
        smallest = std::min(smallest, {nodes.allocatable(node).*amount, node});
      const double share = 100 * static_cast<double>(subject_.pod().requests().*amount) /
                           static_cast<double>(std::max<int64_t>(smallest.first, 1));
      if (share > std::get<0>(largest)) largest = {share, smallest.second, name};
    }
    const auto& [share, node, name] = largest;
    if (share <= static_cast<double>(most)) return;
    const NodePool* pool = eligibility->pool_of(node);
    check_
        .breach(fmt::format("takes {:.0f}% of the {} of {} for each pod, and may take at most {}%",
                            std::ceil(share), *name,
                            pool != nullptr ? "a node of pool " + quote(pool->meta.name)
                                            : "node " + quote(nodes.name(node)),
                            most),
                either(doubt_of_lowering(), check_.admission_doubt({"spec nodeSelector"})), share)
        .at(request_path(subject_, *name))
        .help("request less, or keep it to larger nodes");
  }

  const require::Resources& rules_;
  RequirementCheck& check_;
  const Subject& subject_;
  const PodSpec& spec_;
};

}  // namespace

void enforce(const require::Resources& rules, RequirementCheck& check) {
  ResourceCheck(rules, check).run();
}

}  // namespace schedlint::rules
