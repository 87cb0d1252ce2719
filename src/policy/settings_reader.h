#pragma once

#include "model/guardrails.h"
#include "policy/rule_policy.h"
#include "read/field.h"
#include "read/source_text.h"

/// The parts of the settings file that say what to do about findings.
namespace schedlint::policy {

void allow_keys(read::Field map, const std::vector<std::string>& keys);

PathPatterns read_patterns(read::Field list, const read::SourceText& text);
RulePolicy read_rule_policy(read::Field root, const read::SourceText& text,
                            const std::vector<std::string>& rule_ids);
Guardrails read_guardrails(read::Field root);

}  // namespace schedlint::policy
