#pragma once

#include "model/run_subjects.h"
#include "project/deployers/expansion.h"

/// Renders a chart as its author's tests would, to reach the branches that its defaults skip.
namespace schedlint::project {

/// Whether the release is a chart of the repository that nobody has given values.
bool is_chart_by_itself(const Expansion& expansion, const Release& release);

/// Each such chart with each of its `ci/*-values.yaml`, and once with a mark in every value that
/// places pods.
std::shared_ptr<const Expansion> render_chart_tests(const Expansion& expansion,
                                                    const std::vector<const Release*>& charts);

/// Whether a release of `render_chart_tests` is the one with marks.
bool has_placing_marks(const Release& test);
/// Whether a field of such a release is one that a mark may have reached.
bool holds_placing_mark(const FieldPath& field);
/// The workloads of such a release that lack a mark, or the templates that a mark breaks.
std::vector<UnpassedValues> unpassed_values_of(const Expansion& tests, const Release& test);

}  // namespace schedlint::project
