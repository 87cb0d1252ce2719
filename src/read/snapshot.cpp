#include "read/snapshot.h"

#include <map>
#include <set>

#include "model/collections.h"
#include "model/date.h"
#include "model/parallel.h"
#include "model/text.h"
#include "read/decode/decode.h"
#include "read/decode/events.h"
#include "read/decode/object_type.h"
#include "read/node_groups/node_groups.h"
#include "read/operators/custom_resource.h"
#include "read/stored_form.h"
#include "read/syntax/documents.h"
#include "read/syntax/parsers.h"

namespace schedlint::read {
namespace {

constexpr std::string_view kHowToTakeOne =
    "take one with `schedlint snapshot`, or `kubectl get nodes,pods,... -A -o json`";

/// Other kinds are passed over, but a `node` that was would make the cluster look smaller.
void refuse_misspelt_kind(const Value& object, ObjectType type) {
  for (const KindInfo& row : all_kinds()) {
    const bool has_wrong_group =
        row.kind != Kind::Custom && type.kind == row.name && !has_text(type.group(), ".");
    if (has_wrong_group || type.misspells(row))
      throw SyntaxError(
          object.offset,
          fmt::format("there is no kind {} in {}", quote(type.kind), quote(type.api_version)),
          fmt::format("write `{}` and `{}`", row.name, row.api_version));
  }
}

/// Keeps objects until their turn.
class Waiting final : public SnapshotSink {
 public:
  void add(Pod pod) override { objects_.emplace_back(std::move(pod)); }
  void add(ObjectPtr object) override { objects_.emplace_back(std::move(object)); }
  void add(ReferredObject object) override { objects_.emplace_back(std::move(object)); }
  void declare_complete(Kind /*kind*/, const Symbol& /*ns*/) override {}
  void declare_forbidden(Kind /*kind*/) override {}
  void declare_server(ServerInfo /*server*/) override {}
  void declare_taken(std::chrono::sys_days /*day*/) override {}

  void move_to(SnapshotSink& sink) {
    for (auto& object : objects_) std::visit([&](auto& one) { sink.add(std::move(one)); }, object);
  }

 private:
  std::vector<std::variant<Pod, ObjectPtr, ReferredObject>> objects_;
};

/// The header is the first key, or the last if a formatter has sorted them. Other dumps are large,
/// and are spared the work.
bool may_have_items_digest(std::string_view text) {
  constexpr size_t kHeaderBytes = size_t{1} << 19U;
  return has_text(text.substr(0, kHeaderBytes), kItemsDigest) ||
         has_text(text.substr(text.size() - std::min(text.size(), kHeaderBytes)), kItemsDigest);
}

SyntaxError altered_snapshot(size_t offset, std::string_view how) {
  return {offset, fmt::format("this snapshot has been edited, filtered or merged: {}", how),
          "take a fresh one with `schedlint snapshot`; with `--format-version 1` it can be edited"};
}

/// A whole object, and none that gives only its differences from the one before.
bool can_start_a_part(const Value& item) {
  return item.find("kind") != nullptr && item.find("metadata") != nullptr &&
         item.text_at(kLike).empty();
}

class SnapshotReader {
 public:
  SnapshotReader(const SourceText& text, SnapshotSink& sink, Strays strays, bool sums_items)
      : text_(text), sink_(sink), strays_(strays), sums_items_(sums_items) {}

  std::optional<InputError> read() {
    if (!read_in_parts())
      read_documents(
          text_.text(),
          {.document = [&](const std::shared_ptr<const Tree>& tree) { add_document(*tree); },
           .error = [&](const SyntaxError& error) { fail(text_.error(error)); },
           .item = [&](const Value& item) { return stream(item); }});
    if (!found_any_ && strays_ == Strays::Refused) {
      fail({.file = text_.file(),
            .message = "is empty, so it is no snapshot",
            .help = std::string(kHowToTakeOne)});
    }
    for (const auto& [kind, offset] : unfinished_lists_) {
      if (offset > 0)
        fail(text_.error({offset, "this is only one page of a list", std::string(kHowToTakeOne)}));
    }
    if (!has_header_) {
      if (has_differences_) fail(text_.error(altered_snapshot(0, "its header is gone")));
      for (const auto& [kind, ns] : held_) sink_.declare_complete(kind, ns);
    }
    if (const size_t conflict = error_ ? text_.text().find("<<<<<<< ") : std::string_view::npos;
        conflict != std::string_view::npos)
      return text_.error(altered_snapshot(conflict, "it has a merge conflict"));
    return error_;
  }

 private:
  void fail(InputError error) {
    if (!error_) error_ = std::move(error);
  }

  /// Some items of a List, read ahead of their turn.
  struct Part {
    Waiting objects;
    std::unique_ptr<SnapshotReader> reader;
    std::unique_ptr<Tree> list;
    bool is_sound = true;
    bool ends_at_an_item = false;
  };

  std::unique_ptr<Part> read_part(const JsonParts& parts, size_t first, size_t last) const {
    auto part = std::make_unique<Part>();
    part->reader = std::make_unique<SnapshotReader>(text_, part->objects, strays_, sums_items_);
    try {
      part->ends_at_an_item = parts.parse(
          first, last,
          [&](const Value& item) { return part->is_sound &= part->reader->stream(item); },
          part->list);
      part->is_sound &= !part->reader->error_;
    } catch (const SyntaxError&) {
      part->is_sound = false;
    }
    return part;
  }

  /// Reads a large JSON List on all cores. False if anything is amiss: it is then read again in one
  /// piece, which replaces what was added and finds the right words.
  bool read_in_parts() {
    constexpr size_t kLeastBytes = size_t{512} << 10U;
    const std::string_view text = text_.text();
    if (text.size() < 2 * kLeastBytes) return false;
    const JsonParts parts(text, std::max(kLeastBytes, text.size() / 256), can_start_a_part);
    if (parts.size() < 2) return false;
    std::unique_ptr<Tree> list;
    std::atomic<bool> is_sound = true;
    size_t next = 0;
    in_parallel_then_in_order(
        parts.size(), [&](size_t at) { return is_sound ? read_part(parts, at, at) : nullptr; },
        [&](size_t at, std::unique_ptr<Part> part) {
          if (!is_sound || at < next) return;
          // A wrong guess cuts an item in two, so the parts around it are read as one.
          constexpr size_t kMostJoined = 4;
          for (next = at + 1; part->is_sound && !part->ends_at_an_item &&
                              next < std::min(parts.size(), at + kMostJoined);
               ++next)
            part = read_part(parts, at, next);
          is_sound = part->is_sound && part->ends_at_an_item;
          if (!is_sound) return;
          part->objects.move_to(sink_);
          held_.merge(part->reader->held_);
          append(item_digests_, part->reader->item_digests_);
          has_differences_ |= part->reader->has_differences_;
          list = std::move(part->list);
        });
    if (is_sound) add_document(*list);
    return is_sound;
  }

  /// An item with no type waits for its list's.
  bool stream(const Value& item) {
    if (sums_items_) {
      // The text is being read again.
      if (!item_digests_.empty() && item.offset <= item_digests_.back().first)
        item_digests_.clear();
      item_digests_.emplace_back(item.offset, item_digest(item));
    }
    if (item[kLike].type == Value::Type::String) {
      has_differences_ = true;
      try {
        if (!error_) add_objects(patches_.whole(item));
      } catch (const SyntaxError& error) {
        fail(text_.error(error));
      }
      return true;
    }
    if (ObjectType::of(item).empty()) return false;
    add_objects(item);
    return true;
  }

  /// Half a cluster could prove what is false. Throws SyntaxError.
  void refuse_partial(const Tree& tree) {
    refuse_cut_list(tree, text_.text());
    const Value& next_page = tree.root["metadata"]["continue"];
    unfinished_lists_[std::string(tree.root.text_at("kind"))] =
        next_page.text.empty() ? 0 : next_page.key_offset;
    const Value* stated = value_at(tree.root, {"schedlint", kItemsDigest});
    const Value* version = value_at(tree.root, {"schedlint", "version"});
    if (stated == nullptr || !sums_items_ || version == nullptr ||
        parse_integer(version->text) > kSnapshotVersion)
      return;
    uint64_t sum = 0;
    for (const auto& [offset, digest] : item_digests_)
      sum += tree.begin <= offset && offset < tree.end ? digest : 0;
    if (stated->text != digest_text(sum))
      throw altered_snapshot(stated->key_offset, "its items do not match their digest");
  }

  void add_document(const Tree& tree) {
    const Value& document = tree.root;
    found_any_ = true;
    try {
      refuse_partial(tree);
    } catch (const SyntaxError& error) {
      error_ = text_.error(error);  // It is the cause of any error in the items.
    }
    if (ObjectType::of(document).empty() && add_groups(document)) return;
    // A support bundle keeps some kinds in bare arrays.
    if (strays_ == Strays::PassedOver && document.type == Value::Type::List) {
      for (const Value& item : document.children()) add_objects(item);
      return;
    }
    if (document.find("schedlint") != nullptr) add_header(document);
    add_objects(document);
    // `NodeList` and the like, straight from the API, say what they hold even when empty.
    const std::string_view kind = document.text_at("kind");
    if (!kind.ends_with("List")) return;
    const std::optional<Kind> listed = kind_named(kind.substr(0, kind.size() - 4));
    if (listed && !info(*listed).is_namespaced()) held_.emplace(*listed, Symbol());
  }

  /// False unless the document is in a format that describes node groups.
  bool add_groups(const Value& document) try {
    const std::optional<FoundGroups> found = find_node_groups(document);
    for (const FoundGroup& group : found.value_or(FoundGroups())) {
      if (!group.pool.meta.deleting) sink_.add(share(group.pool));
    }
    return found.has_value();
  } catch (const SyntaxError& error) {
    fail(text_.error(error));
    return true;
  }

  void add_header(const Value& document) {
    has_header_ = true;
    Problems problems(document);
    const Field header = Field(&document, problems)["schedlint"];
    const Field version = header.require("version");
    if (const int64_t number = version.int64().value_or(1);
        number < 1 || number > kSnapshotVersion) {
      version.refuse(
          fmt::format("this schedlint reads snapshots of version 1 to {}", kSnapshotVersion),
          "upgrade schedlint");
    }
    ServerInfo server{header["kubernetes"].str()};
    for (const Field served : header["apiVersions"].entries()) {
      server.api_versions.emplace_back(served.key());
      for (const Field kind : served.items())
        server.api_versions.push_back(fmt::format("{}/{}", served.key(), kind.text()));
    }
    server.cluster_scoped = decode_each(header["clusterScoped"], &Field::str);
    sink_.declare_server(std::move(server));
    for (const Field name : header["forbidden"].items()) {
      if (const std::optional<Kind> kind = kind_named(name.text())) sink_.declare_forbidden(*kind);
    }
    if (const auto day = parse_date(header["taken"].text())) sink_.declare_taken(*day);
    for (const Field name : header["kinds"].items()) {
      if (const std::optional<Kind> kind = kind_named(name.text()))
        sink_.declare_complete(*kind, {});
    }
    fail_on(problems, document, "header");
  }

  void add_objects(const Value& document) {
    for_each_object(document, [&](const Value& object, ObjectType type) {
      if (error_) return;
      try {
        add(object, type);
      } catch (const SyntaxError& error) {
        fail(text_.error(error));
      }
    });
  }

  void add(const Value& object, ObjectType type) {
    if (type.kind.empty() || type.api_version.empty() || object.find("metadata") == nullptr ||
        type.kind == "Status" || type.kind == "Table") {
      if (strays_ == Strays::PassedOver) return;
      throw SyntaxError(object.offset, "this is not a snapshot of Kubernetes objects",
                        std::string(kHowToTakeOne));
    }
    const std::optional<Kind> kind = type.modelled();
    if (!kind && CustomKinds().refers_to(type.group(), type.kind))
      sink_.add(to_referred_object(object, default_namespace_));
    if (!kind) {
      if (!add_groups(object)) refuse_misspelt_kind(object, type);
      return;
    }
    if (const std::string_view only = info(*kind).only_name;
        !only.empty() && item_name(object) != only)
      return;
    if (kind == Kind::Event && !is_wanted_event(object)) return;
    Problems problems(object);
    const Field root(&object, problems);
    root["metadata"].require("name");
    if (kind == Kind::Pod) {
      Pod pod = pods_.decode(root, default_namespace_);
      if (pod.meta.ns != last_pod_namespace_)
        held_.emplace(*kind, last_pod_namespace_ = pod.meta.ns);
      sink_.add(std::move(pod));
    } else {
      AnyObject decoded = decode_live_object(*kind, root, default_namespace_);
      held_.emplace(*kind, meta_of(decoded).ns);
      sink_.add(share(std::move(decoded)));
    }
    fail_on(problems, object, type.kind);
  }

  void fail_on(Problems& problems, const Value& object, std::string_view what) {
    for (const FieldProblem& problem : problems.all()) {
      // The API server accepted the object.
      if (problem.sort == FieldProblem::Sort::Unsupported || problem.gate ||
          problem.is_unknown_word)
        continue;
      fail({text_.file(), locate(text_, object, problem.path, problem.part),
            fmt::format("the snapshot's {} is wrong at {}: {}", what, quote(problem.path.str()),
                        problem.message),
            problem.help});
    }
  }

  const SourceText& text_;
  SnapshotSink& sink_;
  Strays strays_;
  bool sums_items_;
  std::vector<std::pair<size_t, uint64_t>> item_digests_;  ///< By the item's offset.
  bool has_differences_ = false;
  /// By kind: where its latest page says that more follow, or 0.
  std::map<std::string, size_t> unfinished_lists_;
  Symbol default_namespace_{"default"};
  LivePodDecoder pods_;
  PatchReader patches_;
  Symbol last_pod_namespace_;
  std::optional<InputError> error_;
  std::set<std::pair<Kind, Symbol>> held_;
  bool found_any_ = false;
  bool has_header_ = false;
};

}  // namespace

std::optional<InputError> read_snapshot(const SourceText& text, SnapshotSink& sink, Strays strays) {
  return SnapshotReader(text, sink, strays, may_have_items_digest(text.text())).read();
}

}  // namespace schedlint::read
