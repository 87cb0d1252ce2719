#pragma once

#include <functional>

#include "model/guardrails.h"
#include "policy/rule_policy.h"
#include "read/decode/field.h"
#include "read/syntax/source_text.h"

/// The parts of the settings file that say what to do about findings.
namespace schedlint::policy {

/// Gives `read` the file's one document, and turns its problems into errors.
void read_settings_file(const read::SourceText& text, std::vector<InputError>& errors,
                        const std::function<void(read::Field)>& read);

PathPatterns read_patterns(read::Field list, const read::SourceText& text);
RulePolicy read_rule_policy(read::Field root, const read::SourceText& text,
                            const KnownRules& known_rules);
Guardrails read_guardrails(read::Field root);

}  // namespace schedlint::policy
