#pragma once

#include <optional>

#include "model/snapshot_sink.h"
#include "read/syntax/source_text.h"

namespace schedlint::read {

/// A file of a folder may hold anything beside Kubernetes objects.
enum class Strays : uint8_t { Refused, PassedOver };

/// Streams a snapshot into `sink`, object by object. After an error the sink holds only a part of
/// the cluster, and must not be judged against.
std::optional<InputError> read_snapshot(const SourceText& text, SnapshotSink& sink,
                                        Strays strays = Strays::Refused);

}  // namespace schedlint::read
