#pragma once

#include "admission/request.h"

/// Between the model's pod, and the JSON that a policy reads and patches.
namespace schedlint::admission {

/// A pod or a template as the API server holds it. `written` gives the fields that the model lacks,
/// and is null for an object of a snapshot.
Document pod_document(Document written, const PodTemplate& pod);

/// The same with nothing but the containers and init containers, which is far quicker to make.
Document containers_only_document(const read::Value& written_template, const PodSpec& model);

/// The fields of such a document that may hold more than it shows: what the server and the
/// controllers fill in. Their paths start with `root`.
std::vector<OpenEdit> filled_in_fields(const Document& pod, const Path& root, bool is_pod);

/// Makes the changes to `pod` that turned `before` into `after`.
void read_changes(const Document& before, const Document& after, PodTemplate& pod);

}  // namespace schedlint::admission
