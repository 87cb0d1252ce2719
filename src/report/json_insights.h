#pragma once

#include "model/assessment.h"
#include "report/json_values.h"

/// The parts of the JSON report that only some commands have.
namespace schedlint::report {

json::object pod_json(const PodStatus& pod);
json::object headroom_json(const Headroom& headroom);
json::object plan_json(const Plan& plan);

}  // namespace schedlint::report
