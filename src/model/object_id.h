#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace schedlint {

/// Names one object. Ids sort as their text does, which is `Deployment/shop/api` or `Node/a`.
class ObjectId {
 public:
  ObjectId() = default;
  /// With no kind, `name` stands alone: it is a release, or a pattern of the settings.
  ObjectId(std::string_view kind, std::string_view ns, std::string_view name);

  std::string_view kind() const { return std::string_view(text_).substr(0, kind_size_); }
  std::string_view ns() const {
    return std::string_view(text_).substr(kind_size_ + (ns_size_ > 0 ? 1 : 0), ns_size_);
  }
  std::string_view name() const { return std::string_view(text_).substr(name_at_); }
  const std::string& str() const { return text_; }
  /// "Deployment `shop/api`"
  std::string title() const;
  bool empty() const { return text_.empty(); }

  auto operator<=>(const ObjectId&) const = default;

 private:
  std::string text_;
  uint32_t kind_size_ = 0;
  uint32_t ns_size_ = 0;
  uint32_t name_at_ = 0;
};

}  // namespace schedlint

template <>
struct std::hash<schedlint::ObjectId> {
  size_t operator()(const schedlint::ObjectId& id) const {
    return std::hash<std::string>()(id.str());
  }
};
