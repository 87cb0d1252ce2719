#include "model/pod.h"

namespace schedlint {
namespace {

template <typename Pointer, typename Spec>
std::vector<Pointer> pointers_to_containers(Spec& spec) {
  std::vector<Pointer> all;
  all.reserve(spec.init_containers.size() + spec.containers.size());
  for (auto& container : spec.init_containers) all.push_back(&container);
  for (auto& container : spec.containers) all.push_back(&container);
  return all;
}

}  // namespace

bool PodVolume::operator==(const PodVolume& other) const {
  return name == other.name && claim == other.claim && disk == other.disk &&
         shareable_disk == other.shareable_disk &&
         (claim_template && other.claim_template ? *claim_template == *other.claim_template
                                                 : claim_template == other.claim_template);
}

std::vector<const Container*> PodSpec::all_containers() const {
  return pointers_to_containers<const Container*>(*this);
}

const Container* PodSpec::find_container(const Symbol& name) const {
  for (const Container* one : all_containers()) {
    if (one->name == name) return one;
  }
  return nullptr;
}

std::vector<Container*> PodSpec::all_containers() {
  return pointers_to_containers<Container*>(*this);
}

}  // namespace schedlint
