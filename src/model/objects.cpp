#include "model/objects.h"

namespace schedlint {

const Meta& meta_of(const Object& object) {
  return std::visit([](const auto& one) -> const Meta& { return one.meta; }, object);
}

ObjectPtr share(Object object) { return std::make_shared<const Object>(std::move(object)); }

}  // namespace schedlint
