#include "model/fix.h"

#include <array>

#include "model/text.h"

namespace schedlint {

Change Change::set_text(FieldPath field, std::string_view text) {
  return set(std::move(field), json_string(text));
}

std::string_view name_of(Fix::Use use) {
  return std::array{"safe", "unsafe", "manual"}.at(static_cast<size_t>(use));
}

}  // namespace schedlint
