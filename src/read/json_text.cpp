#include "read/json_text.h"

#include <boost/json/serialize.hpp>

namespace schedlint::read {

std::string json_string(std::string_view text) {
  return boost::json::serialize(boost::json::string_view(text));
}

}  // namespace schedlint::read
