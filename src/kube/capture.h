#pragma once

#include <functional>
#include <string>
#include <vector>

#include "kube/client.h"
#include "model/meta.h"
#include "read/stored_form.h"

namespace schedlint::kube {

struct Capture {
  std::string text;  ///< A snapshot file.
  std::vector<Kind> not_installed;
  std::vector<Kind> forbidden;
};

/// Lists the cluster. `progress` is told how many objects of a kind have come.
Capture capture(Client& client, const read::StoredFormat& format,
                const std::function<void(Kind, size_t)>& progress);

}  // namespace schedlint::kube
