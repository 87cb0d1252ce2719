#include "checker/base.h"

#include "engine/engine.h"

namespace schedlint::checker {

Base::Base(const std::string& ref, const Settings& today)
    : tree(ref),
      config(tree.settings(today.file, engine::known_rules()).value_or(today.config)),
      layout(today.config) {
  layout.excluded.base = tree.moved(layout.excluded.base);
}

}  // namespace schedlint::checker
