#pragma once

#include "model/scheduler_profile.h"
#include "read/decode/field.h"
#include "read/syntax/source_text.h"

namespace schedlint::policy {

FeatureGates read_feature_gates(read::Field map);

/// `setting` is a KubeSchedulerConfiguration, the path of one, or the id of a preset. The faults of
/// a file that it names go to `errors`.
std::vector<SchedulerProfile> read_scheduler_config(read::Field setting,
                                                    const read::SourceText& text,
                                                    std::vector<InputError>& errors);

}  // namespace schedlint::policy
