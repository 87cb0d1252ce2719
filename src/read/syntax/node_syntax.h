#pragma once

#include "model/meta.h"
#include "model/node_change.h"

/// Selectors, taints and labels as kubectl's command line spells them. Each throws
/// std::invalid_argument, which says what was expected.
namespace schedlint::read {

/// `a=b,c!=d,e in (x,y),f,!g`
Selector parse_selector(std::string_view text);
/// `key[=value]:Effect` adds one, and `key[:Effect]-` removes one.
void parse_taint_change(std::string_view text, NodeChange& change);
/// `SELECTOR[:COUNT]`
NodeChange::Addition parse_node_addition(std::string_view text);
/// `deploy/api`, `pod/api-0` or `deployment.apps/api`. Nothing, and no error, for any other text.
std::optional<ObjectRef> parse_object_ref(std::string_view text);
/// `key=value` or `key-`
void parse_label_change(std::string_view text, NodeChange& change);

}  // namespace schedlint::read
