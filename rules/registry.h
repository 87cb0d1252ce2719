#pragma once

#include <vector>

#include "rules/rule.h"

namespace schedlint::rules {

const std::vector<const Rule*>& all_rules();

/// Runs every rule. The findings' marks are not located yet.
std::vector<Finding> check(const Subject& subject);
std::vector<Finding> check(const ObjectSubject& subject);
std::vector<Finding> check(const Stranding& stranding);
std::vector<Finding> check(const OverlookedPod& overlooked);
std::vector<Finding> check(const predict::Health& health);
std::vector<Finding> check(const DeadNode& dead);
std::vector<LiveReports::Entry> check(const DisruptionSubject& subject);
std::vector<LiveReports::Entry> check(const Survival& survival);
std::vector<Finding> check(const SnapshotAge& age);
std::vector<Finding> check(const IdleWaiver& waiver);
std::vector<Finding> check(const UnreadValue& value);
std::vector<Finding> check(const UnmatchedPatch& patch);
std::vector<Finding> check(const UnpassedValues& values);

}  // namespace schedlint::rules
