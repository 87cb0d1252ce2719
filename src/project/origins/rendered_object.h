#pragma once

#include "project/deployers/release.h"

namespace schedlint::project {

/// One object in a text, with the document that holds it.
struct ObjectInText {
  read::SourceTextPtr text;
  std::shared_ptr<const read::Tree> tree;
  const read::Value* value = nullptr;

  explicit operator bool() const { return value != nullptr; }
};

ObjectName name_from_id(const ObjectId& id);
std::vector<ObjectName> names_in(const read::SourceTextPtr& text);
/// Whether a prefix, a suffix or a variable could turn the one name into the other.
bool may_become(const ObjectName& written, const ObjectName& rendered);

/// The last of that name, which is the one that counts.
ObjectInText find_rendered(const std::vector<read::SourceTextPtr>& texts, const ObjectName& name);
/// The object of a file that most likely became it.
ObjectInText find_written(const read::SourceTextPtr& text, const ObjectName& name);

}  // namespace schedlint::project
