#pragma once

#include "model/results.h"
#include "read/files.h"

namespace schedlint::checker {

/// Files with fixes applied. They stay in memory until they are written.
class Fixer {
 public:
  Fixer(const read::FileSystem& files, bool unsafe) : files_(files), unsafe_(unsafe) {}

  const read::Edits& edited() const { return edited_; }
  /// False if the results hold no fix that it may apply.
  bool apply(const Results& results);

  std::string diff() const;
  /// Each file is replaced whole or not at all.
  std::vector<InputError> write() const;
  /// "2 fixes in 1 file"
  std::string tally() const;

 private:
  const read::FileSystem& files_;
  bool unsafe_;
  read::Edits originals_;  ///< As they were judged.
  read::Edits edited_;
  int64_t applied_ = 0;
  int64_t held_back_ = 0;  ///< Unsafe fixes in the latest results.
};

}  // namespace schedlint::checker
