#pragma once

#include "checker/request.h"
#include "engine/question.h"
#include "model/source.h"

namespace schedlint::checker {

/// What the request asks of one cluster. A part of it that names no node or object of the cluster
/// is left out, and gives an error. An empty `ns` means all.
engine::Question question_of(const Request& request, const Cluster& cluster, const Symbol& ns,
                             const Deploy& deploy, std::vector<InputError>& errors);

/// Says where the cluster shows too little for the answer to mean what it seems to.
void note_blind_spots(const engine::Question& question, const Cluster& cluster,
                      std::vector<NotChecked>& lines);

}  // namespace schedlint::checker
