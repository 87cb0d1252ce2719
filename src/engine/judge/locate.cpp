#include "engine/judge/locate.h"

namespace schedlint::engine {

void locate(std::vector<Finding>& findings, const Manifest& manifest) {
  if (!manifest.source) return;
  for (Finding& finding : findings) {
    for (Mark& mark : finding.marks) mark.span = manifest.source->locate(mark.field, mark.part);
    finding.file = manifest.source->file();
    finding.rendering = manifest.source->rendering();
  }
}

}  // namespace schedlint::engine
