#pragma once

#include <cstddef>

/// What the readers refuse. docs/limits.md states the same figures.
namespace schedlint::read::limits {

inline constexpr size_t kManifestBytes = size_t{256} << 20U;
inline constexpr size_t kSnapshotBytes = size_t{2} << 30U;
inline constexpr size_t kNesting = 200;
/// Nodes that aliases may add to one document.
inline constexpr size_t kAliasNodes = 1'000'000;
/// Entries in one list or map that bears on scheduling, such as a pod's terms.
inline constexpr size_t kEntries = 10'000;
/// Memory that one whole item of a snapshot, and the differences that follow it, unfold to.
inline constexpr size_t kUnfoldedBytes = size_t{256} << 20U;
inline constexpr size_t kProblemsPerObject = 50;
/// Pod sets, or entries of a list, that one `forEach` of a description makes.
inline constexpr size_t kRepeats = 1000;
/// Files and folders in one chart, and levels of subcharts.
inline constexpr size_t kChartFiles = 20'000;
inline constexpr size_t kSubcharts = 16;
/// Releases that one repository expands to, and levels of releases that define releases.
inline constexpr size_t kReleases = 20'000;
inline constexpr size_t kReleaseDepth = 16;

}  // namespace schedlint::read::limits
