#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "cluster/catalog.h"
#include "cluster/node_index.h"
#include "cluster/node_load.h"
#include "cluster/pod_index.h"
#include "model/collections.h"
#include "model/features.h"
#include "model/snapshot_sink.h"
#include "model/sorted_set.h"

namespace schedlint {

/// The indexed snapshot. Adding or removing an object costs time in that object alone.
class Cluster final : public SnapshotSink {
 public:
  static std::string_view pod_name(const PodPtr& pod) { return pod->meta.name; }
  using PodsByName = SortedSet<PodPtr, pod_name>;

  void add(Pod pod) override;
  void add(const PodPtr& stored);
  void add(ObjectPtr object) override;
  void add(ReferredObject object) override { referred_.push_back(std::move(object)); }
  void erase(Kind kind, const Symbol& ns, std::string_view name);
  void declare_complete(Kind kind, const Symbol& ns) override { complete_.emplace(kind, ns); }
  void declare_unknown(Kind kind) { complete_.erase({kind, Symbol()}); }
  void declare_forbidden(Kind kind) override { forbidden_.insert(kind); }
  void declare_server(ServerInfo server) override;
  void declare_taken(std::chrono::sys_days day) override {
    taken_ = std::min(taken_.value_or(day), day);
  }

  /// Whether an object of this kind that is not here does not exist.
  bool knows(Kind kind, const Symbol& ns = {}) const {
    return complete_.contains({kind, Symbol()}) || complete_.contains({kind, ns});
  }
  /// It lists controllers in full, and still not this kind. So the kind was asked for and refused,
  /// unlike in a snapshot that never looked beyond nodes or pods.
  bool withholds(Kind kind) const;

  bool is_forbidden(Kind kind) const { return forbidden_.contains(kind) && !knows(kind); }
  const ServerInfo& server() const { return server_; }
  /// The API server's 1.x release; 0 where the snapshot does not say.
  int32_t minor_version() const { return declared_minor_; }
  /// The objects that have a value from a later release, by id.
  const std::map<ObjectId, Meta>& with_unknown_values() const { return with_unknown_values_; }

  /// The day of its oldest part that says.
  std::optional<std::chrono::sys_days> taken() const { return taken_; }

  const NodeIndex& nodes() const { return nodes_; }
  const Catalog& objects() const { return objects_; }
  const std::vector<ReferredObject>& referred() const { return referred_; }
  const PodIndex& placed() const { return placed_; }
  const std::vector<NodeLoad>& loads() const { return loads_; }
  /// Pods that have no node yet.
  const std::vector<const Pod*>& waiting() const { return waiting_; }
  const std::vector<const Pod*>& nominated() const { return nominated_; }
  /// Every pod of a namespace, finished ones too.
  const PodsByName& pods_in(const Symbol& ns) const { return at_or_empty(pods_, ns); }
  /// The running and Pending pods, in no order.
  std::vector<const Pod*> pods_selected_by(const Selector& selector, const Symbol& ns) const;
  /// The namespaces that have pods, sorted.
  std::vector<Symbol> pod_namespaces() const;
  size_t pod_namespace_count() const { return pods_.size(); }
  /// The Pods and Deployments that run a node autoscaler, as kind, namespace and name.
  const std::set<std::tuple<Kind, Symbol, std::string>>& autoscalers() const {
    return autoscalers_;
  }
  const Pod* find_pod(const Symbol& ns, std::string_view name) const;

 private:
  void erase_pod(const Symbol& ns, std::string_view name);
  void release_if_unused(NodeId node);
  void note_unknown_value(const Meta& meta);

  NodeIndex nodes_;
  Catalog objects_;
  PodIndex placed_;
  std::vector<ReferredObject> referred_;
  std::vector<NodeLoad> loads_;
  std::unordered_map<Symbol, PodsByName> pods_;
  std::vector<const Pod*> waiting_;
  PodIndex waiting_by_labels_;  ///< Their nodes mean nothing.
  std::vector<const Pod*> nominated_;
  std::weak_ptr<const PodSpec> latest_spec_;
  std::set<std::pair<Kind, Symbol>> complete_;
  std::set<Kind> forbidden_;
  std::set<std::tuple<Kind, Symbol, std::string>> autoscalers_;
  std::map<ObjectId, Meta> with_unknown_values_;
  ServerInfo server_;
  int32_t declared_minor_ = 0;
  std::optional<std::chrono::sys_days> taken_;
};

}  // namespace schedlint
