#include "project/render/scratch.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "read/files.h"

namespace schedlint::project {

namespace fs = std::filesystem;

Scratch::Scratch(const fs::path& within) {
  std::string pattern = read::disk().identity(within) / "schedlint-XXXXXX";
  const auto deferral = process::defer_interrupts();
  if (mkdtemp(pattern.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make a scratch folder");
  path_ = pattern;
  on_interrupt_.emplace([this] { remove(); });
}

Scratch::~Scratch() {
  const auto deferral = process::defer_interrupts();
  remove();
  on_interrupt_.reset();
}

void Scratch::remove() const {
  std::error_code left_behind;
  fs::remove_all(path_, left_behind);
}

void Scratch::write(const fs::path& name, std::string_view bytes) const {
  const auto deferral = process::defer_interrupts();
  fs::create_directories((path_ / name).parent_path());
  if (!(std::ofstream(path_ / name, std::ios::binary) << bytes << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write a scratch file");
}

}  // namespace schedlint::project
