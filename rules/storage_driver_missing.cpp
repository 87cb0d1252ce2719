#include "model/collections.h"
#include "predict/controllers/claims.h"
#include "rules/fields.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

/// Nothing if the snapshot does not show every CSIDriver and CSINode.
std::optional<std::vector<std::string>> installed_drivers(const predict::AppliedState& state) {
  if (!state.cluster().knows(Kind::CSIDriver) || !state.cluster().knows(Kind::CSINode))
    return std::nullopt;
  std::vector<std::string> names = names_of(state.objects().list<CsiDriver>());
  for (const CsiNode* node : state.objects().list<CsiNode>()) {
    for (const Symbol& driver : node->drivers) append_unique(names, driver.str());
  }
  return names;
}

void check_storage_driver_missing(const Subject& subject, Report& report) {
  if (!subject.is_placeable() || subject.failure) return;
  const Catalog& objects = subject.state().objects();
  for (const PodVolume& used : subject.pod().volumes) {
    const std::optional<Claim> claim = predict::claim_for(objects, subject.pod(), used);
    const auto* storage_class = claim && claim->spec.volume_name.empty()
                                    ? objects.find<StorageClass>(claim->class_name())
                                    : nullptr;
    // A provisioner that is no CSI driver registers nowhere.
    const Symbol driver =
        storage_class != nullptr ? csi_driver_for(storage_class->provisioner) : Symbol();
    if (!has_text(driver.view(), "csi") || objects.find<CsiDriver>(driver.view()) != nullptr)
      continue;
    const auto installed = installed_drivers(subject.state());
    facts::Premises premises = subject.changes.facts().premises();
    if (!installed || installed->empty() || contains(*installed, driver.str()) ||
        subject.changes.may_add(Addition::Volumes, subject.outcome, premises))
      continue;
    report
        .warn(fmt::format(
            "may wait for ever for a volume: the driver of StorageClass {} is not installed",
            quote(storage_class->meta.name)))
        .at(volume_path(subject, used), "needs " + quote(driver))
        .note("the cluster has " + sample(*installed, 5))
        .help("install the driver, or use a class whose driver is installed");
  }
}

}  // namespace

extern const Rule kStorageDriverMissing{
    .id = "storage-driver-missing",
    .level = Level::Warning,
    .summary = "A new claim's StorageClass names a CSI driver that the cluster does not have.",
    .why = "Nothing provisions the volume, so the pod stays Pending.",
    .fix = "Install the driver, or use another class.",
    .limits =
        "It looks at provisioners with `csi` in their name and at migrated in-tree ones. It "
        "reports nothing unless the snapshot shows some other driver.",
    .check = check_storage_driver_missing,
};

}  // namespace schedlint::rules
