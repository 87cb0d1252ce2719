#include "model/meta.h"

#include "model/text.h"

namespace schedlint {

std::string Meta::qualified_name() const {
  return ns.empty() ? name : fmt::format("{}/{}", ns, name);
}

ObjectId::ObjectId(std::string_view kind, std::string_view ns, std::string_view name)
    : kind_size_(static_cast<uint32_t>(kind.size())), ns_size_(static_cast<uint32_t>(ns.size())) {
  text_.reserve(kind.size() + ns.size() + name.size() + 2);
  for (const std::string_view part : {kind, ns}) text_.append(part).append(part.empty() ? "" : "/");
  name_at_ = static_cast<uint32_t>(text_.size());
  text_ += name;
}

std::string ObjectId::title() const {
  return fmt::format("{} {}", kind(), quote(std::string_view(text_).substr(kind_size_ + 1)));
}

}  // namespace schedlint
