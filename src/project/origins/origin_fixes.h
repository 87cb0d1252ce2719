#pragma once

#include "model/finding.h"
#include "project/origins/tracer.h"

namespace schedlint::project {

struct TracedFinding {
  /// A place in a file, and the rendered field that it gives.
  struct Anchor {
    Token token;
    FieldPath field;
  };

  Finding* finding = nullptr;
  const Release* release = nullptr;
  ObjectInText object;
  std::vector<const Probe*> marks;
  std::vector<const Probe*>
      changes;  ///< For each change of its fix; null unless that swaps a word.
  std::optional<Anchor> anchor;
};

/// Turns fixes of rendered text into edits of the files. An edit counts only if rendering again
/// gives the very object that the engine has checked.
void move_fixes(const Expansion& expansion, const std::vector<TracedFinding>& findings,
                size_t most);

}  // namespace schedlint::project
