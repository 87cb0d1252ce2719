#include "model/objects.h"

#include <boost/mp11/algorithm.hpp>

namespace schedlint {
const Meta& meta_of(const AnyObject& object) {
  return std::visit([](const auto& one) -> const Meta& { return one.meta; }, object);
}

AnyObject copy_of(const Object& object) {
  return boost::mp11::mp_with_index<std::variant_size_v<AnyObject>>(
      object.index(), [&](auto index) {
        return AnyObject(*object_as<std::variant_alternative_t<index, AnyObject>>(&object));
      });
}

ObjectPtr share(AnyObject object) {
  return std::visit(
      []<typename T>(T& one) -> ObjectPtr { return std::make_shared<ObjectOf<T>>(std::move(one)); },
      object);
}

}  // namespace schedlint
