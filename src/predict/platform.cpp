#include "predict/platform.h"

#include "model/collections.h"
#include "model/text.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
namespace {

void enable_plugins_of(const vendors::Platform& platform, AdmissionPlugins& plugins) {
  for (const std::string& name : platform.admission_plugins) plugins.enable(name);
  plugins.tolerates_selected = platform.tolerates_selected;
  plugins.namespace_selects = platform.namespace_selects;
}

}  // namespace

ClusterPlatform::ClusterPlatform(const Cluster& cluster, const ClusterSettings& settings)
    : cluster_(cluster),
      settings_(settings),
      plugins_(settings.admission_plugins.value_or(AdmissionPlugins())) {
  recognise();
  const Cluster::PodsByName& pods = cluster.pods_in(Symbol("kube-system"));
  for (const std::string_view name : {"kube-apiserver", "kube-scheduler"}) {
    for (auto pod = pods.lower_bound(name);
         pod != pods.end() && (*pod)->meta.name.starts_with(name); ++pod) {
      for (const std::string_view flag : split((*pod)->control_plane_flags.view(), " "))
        read_flag(flag);
    }
  }
  if (platform_ == nullptr) return;
  if (is_sure_) enable_plugins_of(*platform_, plugins_);
  if (const vendors::Serverless& serverless = platform_->serverless; !serverless.name.empty())
    serverless_nodes_ =
        cluster.nodes().topology(serverless.node_label).nodes_with(serverless.value);
}

void ClusterPlatform::read_flag(std::string_view flag) {
  has_admission_file_ |= flag == "--admission-control-config-file";
  has_scheduler_file_ |= flag == "--config" && settings_.control_plane.profiles.empty();
  for (const std::string_view value : split(flag.substr(flag.find('=') + 1), ",")) {
    if (flag.starts_with("--enable-admission-plugins=")) plugins_.enable(value);
    always_pulls_images_ |=
        flag.starts_with("--enable-admission-plugins=") && value == "AlwaysPullImages";
    if (flag.starts_with("--disable-admission-plugins=")) disabled_plugins_.emplace_back(value);
    if (!flag.starts_with("--feature-gates=")) continue;
    if (!with_seen_gates_) with_seen_gates_ = settings_.control_plane;
    with_seen_gates_->feature_gates.try_emplace(std::string(split(value, "=").front()),
                                                value.ends_with("=true"));
  }
}

void ClusterPlatform::recognise() {
  const std::string& version = cluster_.server().version;
  for (const vendors::Platform& one : vendors::platforms()) {
    if (settings_.platform.empty() ? one.version.empty() || !matches_pattern(one.version, version)
                                   : one.id != settings_.platform)
      continue;
    platform_ = &one;
    is_sure_ = true;
  }
  if (is_sure_ || !settings_.platform.empty()) return;
  const auto is_on_nodes = [&](const std::string& key) {
    return !cluster_.nodes().label_keys(key).empty();
  };
  for (const vendors::Platform& one : vendors::platforms()) {
    if (std::ranges::none_of(one.node_labels, is_on_nodes)) continue;
    platform_ = &one;
    is_sure_ = one.version.empty() || version.empty();
    return;
  }
}

AdmissionPlugins ClusterPlatform::suspected_plugins(const Namespace* ns) const {
  AdmissionPlugins plugins = plugins_;
  if (suspected() != nullptr) enable_plugins_of(*platform_, plugins);
  if (ns == nullptr || is_sure_ || !settings_.platform.empty() || settings_.admission_plugins)
    return plugins;
  plugins.pod_node_selector |= !ns->node_selector.empty();
  plugins.pod_toleration_restriction |= !ns->default_tolerations.empty();
  plugins.project_node_selector |= !ns->project_selector.empty();
  return plugins;
}

bool ClusterPlatform::is_default_scheduler(const Symbol& name) const {
  return name.empty() || settings_.control_plane.find_profile(name) != nullptr ||
         matches_any(settings_.default_schedulers, name.view()) ||
         (platform_ != nullptr && contains(platform_->schedulers, name));
}

bool ClusterPlatform::may_be_serverless(const Symbol& ns) const {
  return !serverless_nodes_.empty() &&
         std::ranges::none_of(cluster_.pods_in(ns), [&](const PodPtr& pod) {
           const std::optional<NodeId> node = cluster_.nodes().find(pod->node_name);
           return node && !serverless_nodes_.contains(*node) &&
                  !pod->meta.owner.is(Kind::DaemonSet);
         });
}

std::string_view ClusterPlatform::serverless_service(const Symbol& ns, const Labels& labels) const {
  if (platform_ == nullptr || platform_->serverless.name.empty()) return {};
  bool takes_them =
      labels.contains(platform_->serverless.pod_label) ||
      (!serverless_nodes_.empty() && (cluster_.nodes().all() - serverless_nodes_).empty());
  for (const NodeId node : serverless_nodes_) {
    for (const Pod* pod : cluster_.loads()[node].pods) takes_them |= pod->meta.ns == ns;
  }
  return takes_them ? std::string_view(platform_->serverless.name) : "";
}

bool ClusterPlatform::constrains_security_in(const Namespace& ns) const {
  if (!plugins_.security_context_constraints || platform_ == nullptr)
    return plugins_.security_context_constraints;
  const Symbol level = ns.meta.labels.get(platform_->unconstrained_label);
  return !contains(platform_->unconstrained_namespaces, ns.meta.name) && level != "0" &&
         level != "1";
}

}  // namespace schedlint::predict
