#include "predict/apply/apply_methods.h"

namespace schedlint::predict {

ApplyMethods::ApplyMethods(const Cluster& cluster, const ClusterSettings& settings,
                           const Manifest& manifest)
    : manifest_(&manifest), is_declared_(settings.apply_method.has_value()) {
  if (const auto* written = manifest.as<Workload>();
      written != nullptr && !manifest.starts_anew()) {
    live_ =
        cluster.objects().find<Workload>(written->meta.ns, written->meta.name, written->meta.kind);
    if (live_ != nullptr && live_->meta.deleting) live_ = nullptr;
  }
  if (!settings.apply_method) {
    infer();
  } else if (manifest.deploy.is_server_side && settings.apply_method == ApplyMethod::ClientSide) {
    set({ApplyMethod::ServerSide});
  } else {
    set({*settings.apply_method});
  }
}

void ApplyMethods::set(std::initializer_list<ApplyMethod> likeliest_first) {
  likely_ = *likeliest_first.begin();
  for (const ApplyMethod method : likeliest_first) possible_.set(static_cast<size_t>(method));
}

void ApplyMethods::infer() {
  using enum ApplyMethod;
  const bool has_record = live_ != nullptr && live_->last_applied;
  const bool was_server_side = has_record && live_->last_applied->is_server_side();
  if (live_ != nullptr && live_->meta.is_from_helm) {
    // A plain file may be for kubectl, whoever made the live object.
    if (!manifest_->deploy.is_helm_output) set({ClientSide, ServerSide});
    // Helm 4 keeps a release's method. Most dumps leave out the record that would show it.
    set({Helm4});
    if (!was_server_side) set({Helm3});
  } else if (manifest_->deploy.is_server_side || was_server_side ||
             (live_ != nullptr && live_->is_from_flux)) {
    set({ServerSide});
  } else if (has_record) {
    set({ClientSide});
  } else if (manifest_->deploy.is_helm_output) {
    set({Helm4, Helm3, ClientSide, ServerSide});
  } else {
    set({ClientSide, ServerSide});
  }
}

bool ApplyMethods::keeps_nulls(ApplyMethod method) const {
  // Helm 3 creates an object as it is written, and updates it with a patch, in which null deletes.
  return method == ApplyMethod::Helm3 ? live_ == nullptr : method != ApplyMethod::ClientSide;
}

bool ApplyMethods::differ_on_nulls() const {
  for (size_t bit = 0; bit < possible_.size(); ++bit) {
    if (possible_.test(bit) && keeps_nulls(static_cast<ApplyMethod>(bit)) != likely_keeps_nulls())
      return true;
  }
  return false;
}

const FieldSet* ApplyMethods::trusted_record() const {
  if (live_ == nullptr) return nullptr;
  if (manifest_->deploy.resets_fields && !is_likely_helm()) return &live_->written;
  // Helm 3 goes by the last release's manifest, which is in a Secret.
  if (!live_->last_applied || may_be(ApplyMethod::Helm3) ||
      live_->meta.is_from_helm != may_be(ApplyMethod::Helm4))
    return nullptr;
  const bool fits =
      live_->last_applied->is_server_side() ? is_surely_server_side() : !live_->meta.is_from_helm;
  return fits ? &*live_->last_applied : nullptr;
}

bool ApplyMethods::is_partial() const {
  return live_ != nullptr && std::ranges::any_of(manifest_->problems, lacks_whole_part) &&
         (may_be(ApplyMethod::ServerSide) || trusted_record() == nullptr);
}

bool ApplyMethods::looks_partial() const {
  return live_ != nullptr && std::ranges::any_of(manifest_->problems, lacks_whole_part) &&
         manifest_->pod_sets().front().pod.labels.empty();
}

bool lacks_whole_part(const FieldProblem& problem) {
  const std::string_view key = problem.path.last_key();
  return problem.sort == FieldProblem::Sort::Missing &&
         (key == "selector" || key == "template" || key == "containers");
}

}  // namespace schedlint::predict
