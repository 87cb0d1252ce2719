#include "kube/reflector.h"

#include <random>
#include <utility>

#include "kube/resources.h"
#include "model/collections.h"
#include "model/sorted_set.h"
#include "model/text.h"
#include "read/decode/decode.h"

namespace schedlint::kube {
namespace {

using State = Health::State;

class Reflector {
 public:
  Reflector(Client& client, Kind kind, const ChangeSink& sink, WatchPosition& position,
            const ReflectorTiming& timing, const std::stop_token& stop)
      : client_(client),
        kind_(kind),
        sink_(sink),
        position_(position),
        timing_(timing),
        stop_(stop) {}

  void run() {
    std::minstd_rand chance(std::random_device{}());
    net::Clock::duration pause = timing_.first_retry;
    while (!stop_.stop_requested()) {
      const net::Clock::time_point began = net::Clock::now();
      try {
        follow();
      } catch (const std::exception& error) {
        if (stop_.stop_requested()) return;
        position_.start_list();
        report(State::Behind);
        sink_.on_trouble(kind_, error.what());
        if (net::Clock::now() - began > timing_.watch) pause = timing_.first_retry;
        // Jitter keeps replicas from returning to a recovering server all at once.
        net::sleep_for(pause / 2 + pause * static_cast<int64_t>(chance() % 100) / 200, stop_);
        pause = std::min(pause * 2, timing_.last_retry);
      }
    }
  }

 private:
  /// Namespace and name.
  using Key = std::pair<std::string_view, std::string_view>;

  /// The latest version of an object. The cache holds it anyway, so its name costs nothing here.
  struct Seen {
    std::shared_ptr<const Meta> meta;
    uint32_t version = 0;
    mutable uint32_t in_list = 0;
  };

  static Key key_in(const Seen& seen) { return {seen.meta->ns.view(), seen.meta->name}; }

  void report(State state) const { sink_.deliver(Health{kind_, state, net::Clock::now()}); }

  void follow() {
    if (kind_ == Kind::Node) sink_.deliver(ServerInfo{server_version(client_, stop_)});
    std::optional<std::string> version = relist();
    if (!version) {
      position_.rest(timing_.recheck, stop_);
      return;
    }
    const auto on_event = [&](std::string_view type, const read::Value& object) {
      const read::Value& metadata = metadata_of(object);
      version = metadata.text_at("resourceVersion");
      if (type == "DELETED") {
        remove(key_of(metadata));
      } else if (type != "BOOKMARK") {
        update(object);
      }
      position_.advance_to(revision_of(metadata));
    };
    std::optional<std::string> cut_at;
    while (!stop_.stop_requested()) {
      const net::Clock::time_point began = net::Clock::now();
      try {
        watch(client_, kind_, std::string(*version), timing_.watch, on_event, stop_);
        cut_at.reset();
        report(State::Current);
      } catch (const net::Dropped&) {
        // A cut watch resumes where it was, unless it has got no further since the last cut.
        if (std::exchange(cut_at, version) == version) throw;
        continue;
      }
      if (net::Clock::now() - began < timing_.first_retry)
        net::sleep_for(timing_.first_retry, stop_);
    }
  }

  std::optional<std::string> relist() {
    ++lists_;
    std::optional<std::string> version = list(
        client_, kind_, [&](const read::Value& item) { update(item); }, [&] { ++lists_; }, stop_);
    // Said first, so that the removals below are not taken for deletions.
    if (!version) report(may_serve(client_, kind_, stop_) ? State::Forbidden : State::NotInstalled);
    for (const Seen& gone : filtered(seen_, [&](const Seen& one) { return one.in_list != lists_; }))
      remove(key_in(gone));
    if (version) report(State::Current);
    position_.finish_list(version ? std::optional(parse_integer(*version).value_or(0))
                                  : std::nullopt);
    return version;
  }

  static const read::Value& metadata_of(const read::Value& object) {
    const read::Value* metadata = object.find("metadata");
    if (metadata == nullptr) throw net::Error("the API server sent an object with no metadata");
    return *metadata;
  }

  static Key key_of(const read::Value& metadata) {
    return {metadata.text_at("namespace"), metadata.text_at("name")};
  }

  void update(const read::Value& object) {
    const read::Value& metadata = metadata_of(object);
    const Key key = key_of(metadata);
    const uint32_t version =
        (Digest() / metadata.text_at("uid") / metadata.text_at("resourceVersion")).value();
    const Seen* seen = seen_.find(key);
    const bool is_new = seen == nullptr;
    if (!is_new && seen->version == version) {
      seen->in_list = lists_;
      return;
    }
    std::shared_ptr<const Meta> meta = deliver(object);
    if (!is_new) seen_.erase(key);
    seen_.insert({std::move(meta), version, lists_});
    if (is_new) position_.count(Symbol(key.first), 1);
  }

  std::shared_ptr<const Meta> deliver(const read::Value& object) {
    read::Problems accepted(object);  // The server has validated it.
    const read::Field root(&object, accepted);
    if (kind_ == Kind::Pod) {
      const PodPtr pod = sink_.interner->share(pods_.decode(root, {}));
      sink_.deliver(pod);
      return {pod, &pod->meta};
    }
    const ObjectPtr other = sink_.interner->share(read::decode_live_object(kind_, root, {}));
    sink_.deliver(other);
    return {other, &other->meta()};
  }

  void remove(const Key& key) {
    const Symbol ns(key.first);
    sink_.deliver(Removal{kind_, ns, std::string(key.second)});
    if (seen_.find(key) == nullptr) return;
    seen_.erase(key);
    position_.count(ns, -1);
  }

  Client& client_;
  Kind kind_;
  const ChangeSink& sink_;
  WatchPosition& position_;
  const ReflectorTiming& timing_;
  const std::stop_token& stop_;
  SortedSet<Seen, key_in> seen_;
  read::LivePodDecoder pods_;
  uint32_t lists_ = 0;
};

}  // namespace

void reflect(Client& client, Kind kind, const ChangeSink& sink, WatchPosition& position,
             const ReflectorTiming& timing, const std::stop_token& stop) {
  Reflector(client, kind, sink, position, timing, stop).run();
}

}  // namespace schedlint::kube
