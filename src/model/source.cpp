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
