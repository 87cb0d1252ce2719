#pragma once

#include "report/causes.h"
#include "report/report.h"

namespace schedlint::report {

/// The first finding with its evidence, and the objects of the others.
std::string render_cause(const Cause& cause, const Style& style);

}  // namespace schedlint::report
