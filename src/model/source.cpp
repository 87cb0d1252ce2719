#include "model/source.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint {

FieldPath::FieldPath(std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) steps_.emplace_back(std::string(key));
}

FieldPath FieldPath::operator/(std::string_view key) const {
  FieldPath longer = *this;
  longer.steps_.emplace_back(std::string(key));
  return longer;
}

FieldPath FieldPath::operator/(size_t index) const {
  FieldPath longer = *this;
  longer.steps_.emplace_back(index);
  return longer;
}

FieldPath FieldPath::operator/(const FieldPath& tail) const {
  FieldPath longer = *this;
  append(longer.steps_, tail.steps_);
  return longer;
}

bool FieldPath::starts_with(const FieldPath& head) const {
  return std::ranges::mismatch(head.steps_, steps_).in1 == head.steps_.end();
}

FieldPath FieldPath::after(size_t count) const {
  FieldPath tail;
  tail.steps_.assign(steps_.begin() + static_cast<ptrdiff_t>(count), steps_.end());
  return tail;
}

FieldPath FieldPath::parent() const {
  FieldPath shorter = *this;
  if (!empty()) shorter.steps_.pop_back();
  return shorter;
}

std::string_view FieldPath::last_key() const {
  const auto* key = empty() ? nullptr : std::get_if<std::string>(&steps_.back());
  return key != nullptr ? *key : std::string_view();
}

std::string FieldPath::without_positions() const {
  std::string text;
  for (const Step& step : steps_) {
    if (const auto* key = std::get_if<std::string>(&step)) text += "/" + *key;
  }
  return text;
}

std::string FieldPath::str() const {
  std::string text;
  for (const Step& step : steps_) {
    const auto* key = std::get_if<std::string>(&step);
    if (key == nullptr) {
      text += fmt::format("[{}]", std::get<size_t>(step));
    } else if (key->find_first_of("./") != std::string::npos) {
      text += fmt::format("[{}]", *key);
    } else {
      text += (text.empty() ? "" : ".") + *key;
    }
  }
  return text;
}

}  // namespace schedlint
