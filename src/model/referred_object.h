#pragma once

#include <memory>
#include <string>

#include "model/symbol.h"

namespace schedlint {

namespace read {
struct Document;
}

/// An object that a custom resource takes a part of its pods from, such as a ServingRuntime.
struct ReferredObject {
  std::string kind;
  Symbol ns;
  std::string name;
  std::shared_ptr<const read::Document> content;
};

}  // namespace schedlint
