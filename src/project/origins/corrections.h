#pragma once

#include "model/fix.h"
#include "project/origins/tracer.h"

namespace schedlint::project {

/// A fault in the files that a release is rendered from.
template <typename Fault>
struct Correctable {
  Fault fault;
  Deploy corrected;  ///< The release as its fix would make it. Empty without a fix.
};

/// The release as it would be rendered with other text in place of the token.
Release with_word_replaced(const Expansion& expansion, const Release& release, const Token& token,
                           const std::string& text);

/// That edit as a fix. It is safe only for a plain slip.
Fix replacing_word(const Expansion& expansion, const Token& token, const std::string& text);

}  // namespace schedlint::project
