#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/manifest.h"
#include "read/operators/custom_kind.h"
#include "read/syntax/value.h"

/// AdmissionReview v1 on the wire.
namespace schedlint::webhook {

/// A review points into the text that it was parsed from.
struct Review {
  std::string uid;
  std::string operation;
  std::optional<Kind> kind;  ///< Of the resource, also for its `scale`; unset if not modelled.
  CustomKindPtr custom;
  std::string subresource;
  Symbol ns;
  std::string name;
  std::string user;
  std::vector<std::string> groups;
  bool dry_run = false;
  const read::Value* object = nullptr;
  const read::Value* old_object = nullptr;
  std::unique_ptr<read::Tree> tree;

  std::string object_id() const;
  /// Throws read::SyntaxError past a limit.
  Manifest decode(const read::Value& value) const;
};

/// Nothing if it is no AdmissionReview with a request.
std::optional<Review> parse_review(std::string_view body, const CustomKinds& custom_kinds = {});

/// A Scale's `spec.replicas`, which is omitted when 0.
int64_t scale_of(const read::Value& scale);

struct Reply {
  std::string denial;  ///< Empty to allow.
  std::vector<std::string> warnings;
  std::vector<std::pair<std::string, std::string>> audit;
};

/// Keeps the warnings within what the API server passes on.
std::string render_reply(const std::string& uid, const Reply& reply);

}  // namespace schedlint::webhook
