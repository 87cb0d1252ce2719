#include "model/storage.h"

#include <array>

namespace schedlint {

Symbol csi_driver_for(const Symbol& provisioner) {
  static constexpr auto kMigrated = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"kubernetes.io/aws-ebs", "ebs.csi.aws.com"},
      {"kubernetes.io/azure-disk", "disk.csi.azure.com"},
      {"kubernetes.io/cinder", "cinder.csi.openstack.org"},
      {"kubernetes.io/gce-pd", "pd.csi.storage.gke.io"},
      {"kubernetes.io/portworx-volume", "pxd.portworx.com"},
  });
  for (const auto& [in_tree, driver] : kMigrated) {
    if (provisioner == in_tree) return Symbol(driver);
  }
  return provisioner;
}

}  // namespace schedlint
