#pragma once

#include <filesystem>
#include <map>

#include "read/syntax/source_text.h"
#include "report/report.h"

namespace schedlint::checker {

/// Files with fixes applied. They stay in memory until they are written.
class Fixer {
 public:
  using Texts = std::map<std::filesystem::path, read::SourceTextPtr>;

  explicit Fixer(bool unsafe) : unsafe_(unsafe) {}

  const Texts& edited() const { return edited_; }
  /// False if the results hold no fix that it may apply.
  bool apply(const report::Results& results);

  std::string diff() const;
  /// Each file is replaced whole or not at all.
  std::vector<InputError> write() const;
  /// "2 fixes in 1 file"
  std::string tally() const;

 private:
  bool unsafe_;
  std::map<std::filesystem::path, std::string> originals_;  ///< As they were judged.
  Texts edited_;
  int64_t applied_ = 0;
  int64_t held_back_ = 0;  ///< Unsafe fixes in the latest results.
};

}  // namespace schedlint::checker
