#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/snapshot_sink.h"
#include "model/source.h"
#include "read/files.h"

/// Snapshots as people have them: a file, the output of `kubectl cluster-info dump`, or a folder
/// such as a must-gather or a support bundle.
namespace schedlint::read {

/// The path itself, or a folder's JSON and YAML files in order.
std::vector<std::string> snapshot_files(const FileSystem& files, const std::string& path);

/// Reads one `--snapshot`. `starts` is told of each file before its objects reach the sink.
void load_snapshot(const FileSystem& files, const std::string& path, SnapshotSink& sink,
                   std::vector<InputError>& errors,
                   const std::function<void(const std::string&)>& starts = {});

}  // namespace schedlint::read
