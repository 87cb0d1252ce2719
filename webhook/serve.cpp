#include "webhook/serve.h"

#include <csignal>
#include <cstdio>

#include "engine/engine.h"
#include "kube/resources.h"
#include "model/text.h"
#include "net/server.h"
#include "read/dumps.h"
#include "webhook/admission.h"
#include "webhook/background_audit.h"
#include "webhook/departure_log.h"
#include "webhook/own_certificate.h"
#include "webhook/reloadable.h"
#include "webhook/review_slots.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <atomic>
#include <thread>
#endif

namespace schedlint::webhook {
namespace {

/// The first lists and each audit leave much of it.
void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

using policy::ServeOptions;
using std::chrono::seconds;
using Counter = Telemetry::Counter;
using Gauge = Telemetry::Gauge;

/// More than there are cores, so that a few slow reviews keep no quick one waiting.
constexpr size_t kReviewsAtOnce = 8;

void throw_first(const std::vector<InputError>& errors) {
  for (const InputError& error : errors) {
    throw std::runtime_error(fmt::format(
        "{}{}: {}", error.file, error.span.line == 0 ? "" : fmt::format(":{}", error.span.line),
        error.message));
  }
}

GenerationPtr load_snapshots(const std::vector<std::string>& paths) {
  auto generation = std::make_shared<Generation>();
  std::vector<InputError> errors;
  for (const std::string& path : paths)
    read::load_snapshot(read::disk(), path, generation->cluster, errors);
  throw_first(errors);
  return generation;
}

std::shared_ptr<const policy::Config> parse_config(const std::string& path,
                                                   const std::string& text) {
  std::vector<InputError> errors;
  auto config = std::make_shared<const policy::Config>(
      policy::read_config({path, text}, engine::known_rules(), errors));
  throw_first(errors);
  return config;
}

std::pair<std::string, std::string> namespace_and_name(const std::string& text,
                                                       std::string_view option) {
  const std::vector<std::string_view> parts = split(text, "/");
  if (parts.size() != 2) throw std::runtime_error(fmt::format("{} takes NAMESPACE/NAME", option));
  return {std::string(parts[0]), std::string(parts[1])};
}

class Server {
 public:
  explicit Server(const ServeOptions& options) : options_(options), listener_(options.listen) {
    if (!options.metrics_listen.empty()) metrics_listener_.emplace(options.metrics_listen);
    config_.reload();
    if (options.snapshots.empty() || !options.tls_secret.empty()) {
      const bool outside = !options.kubeconfig.empty() || !options.context.empty();
      client_.emplace(outside ? kube::from_kubeconfig(options.kubeconfig, options.context)
                              : kube::from_service_account());
    }
    if (options.tls_secret.empty()) {
      tls_.reload();
    } else {
      const auto [ns, name] = namespace_and_name(options.tls_secret, "--tls-secret");
      own_certificate_.emplace(
          *client_, CertificateNames{ns, name, options.service, options.webhook_configuration},
          seconds(options.reload_seconds) * 2);
    }
    if (options.snapshots.empty()) {
      follow_cluster();
      if (!options.departure_log.empty()) keep_departure_log();
    } else {
      snapshot_ = load_snapshots(options.snapshots);
    }
    if (options.audit_seconds > 0) threads_.emplace_back([this] { keep_auditing(); });
    keep_reloading("settings", config_);
    keep_reloading("certificate", tls_);
    threads_.emplace_back([this] { net::serve(listener_, service_, {}, stop_.get_token()); });
    if (metrics_listener_) threads_.emplace_back([this] { serve_metrics(); });
    telemetry_.log("info", "listening", {{"address", listener_.address()}, {"mode", options.mode}});
  }

  /// Keeps answering while the pod's address is taken out of the Service.
  void drain() {
    draining_ = true;
    telemetry_.log("info", "draining");
    std::this_thread::sleep_for(seconds(options_.shutdown_delay_seconds));
  }

 private:
  void follow_cluster() {
    const std::vector<Kind> kinds = kube::kinds_to_list(Captured::InWebhook);
    cache_.emplace(kinds,
                   [this] { return net::Clock::duration(config_.get()->webhook.node_grace); });
    catch_up_.emplace(*client_, kinds);
    threads_.emplace_back([this] {
      while (!stop_.stop_requested() && !cache_->current()->has_synced)
        cache_->publish(stop_.get_token());
      return_free_memory();
      while (!stop_.stop_requested()) cache_->publish(stop_.get_token());
    });
    const kube::ChangeSink sink{
        [this](kube::Change change) { cache_->deliver(std::move(change), stop_.get_token()); },
        [this](Kind kind, const std::string& trouble) {
          telemetry_.count(Counter::WatchErrors, {{"kind", std::string(name_of(kind))}});
          telemetry_.log("warning", "cannot follow a kind",
                         {{"kind", std::string(name_of(kind))}, {"error", trouble}});
        }};
    // Each end of a watch shows that the view is current, so several fit within the bound.
    const kube::ReflectorTiming timing{.watch =
                                           seconds(std::max(options_.stale_after_seconds / 3, 1))};
    for (const Kind kind : kinds) {
      threads_.emplace_back([=, this] {
        kube::reflect(*client_, kind, sink, catch_up_->position(kind), timing, stop_.get_token());
      });
    }
  }

  void serve_metrics() {
    const net::Service service{.handle = [this](const net::Request& request) {
      return split(request.target, "?").front() == "/metrics"
                 ? metrics()
                 : net::Response{404, "no such route\n"};
    }};
    net::serve(*metrics_listener_, service, {.connections = 32, .body_bytes = 0},
               stop_.get_token());
  }

  void keep_departure_log() {
    const auto [ns, name] = namespace_and_name(options_.departure_log, "--departure-log");
    const std::string path = fmt::format("/api/v1/namespaces/{}/configmaps/{}", ns, name);
    threads_.emplace_back([this, path] {
      std::string complaint;
      do {
        try {
          reconcile_departure_log(*client_, path, *cache_, config_.get()->webhook.node_grace,
                                  stop_.get_token());
          has_read_departures_ = true;
          complaint.clear();
        } catch (const std::exception& error) {
          // A log that is absent or forbidden must not keep the replica from serving.
          const auto* status = dynamic_cast<const kube::StatusError*>(&error);
          if (status != nullptr && status->status < 500) has_read_departures_ = true;
          if (stop_.stop_requested() || (status != nullptr && status->status == 409) ||
              std::exchange(complaint, error.what()) == error.what())
            continue;
          telemetry_.log("warning", "cannot keep the log of vanished nodes",
                         {{"error", complaint}});
        }
      } while (net::sleep_for(seconds(has_read_departures_ ? options_.reload_seconds : 1),
                              stop_.get_token()));
    });
  }

  void keep_auditing() {
    // The first audit waits until the start's own work is over.
    constexpr int kFirstWait = 20;
    const seconds retry(std::min(options_.audit_seconds, kFirstWait));
    for (seconds wait = retry; net::sleep_for(wait, stop_.get_token());) {
      wait = retry;
      try {
        if (!is_fresh(*current(), net::Clock::now())) continue;
        wait = seconds(options_.audit_seconds);
        audit();
      } catch (const std::exception& error) {
        if (!stop_.stop_requested())
          telemetry_.log("warning", "the audit failed", {{"error", error.what()}});
      }
      return_free_memory();
    }
  }

  void audit() {
    const net::Clock::time_point began = net::Clock::now();
    // The audit reads a copy, since to hold a generation keeps changes back.
    const Cluster cluster = current()->cluster;
    const auto result = audit_in_background(
        cluster, *config_.get(), [this] { return !slots_.is_idle(); }, stop_.get_token());
    if (!result) return;
    export_audit(*result, telemetry_);
    telemetry_.set(Gauge::AuditDuration,
                   std::chrono::duration<double>(net::Clock::now() - began).count());
    telemetry_.set(Gauge::AuditTime,
                   static_cast<double>(net::WallClock::to_time_t(net::WallClock::now())));
    if (options_.writes_policy_reports &&
        !write_policy_reports(*client_, *result, stop_.get_token()))
      telemetry_.log("warning", "no PolicyReports were written: their CRD is not installed");
  }

  template <typename Source>
  void keep_reloading(const std::string& what, Source& source) {
    threads_.emplace_back([this, what, &source] {
      std::string complaint;
      do {
        try {
          if (source.reload()) telemetry_.log("info", "loaded", {{"what", what}});
          complaint.clear();
        } catch (const std::exception& error) {
          const auto* status = dynamic_cast<const kube::StatusError*>(&error);
          if (stop_.stop_requested() || (status != nullptr && status->status == 409))
            continue;  // Another replica won.
          telemetry_.count(Counter::ReloadErrors, {{"what", what}});
          if (std::exchange(complaint, error.what()) == error.what()) continue;
          telemetry_.log("error", "cannot load; the last good one stays in force",
                         {{"what", what}, {"error", complaint}});
        }
      } while (
          net::sleep_for(seconds(source.get() ? options_.reload_seconds : 1), stop_.get_token()));
    });
  }

  net::Identity fetch_identity() {
    if (own_certificate_) return own_certificate_->reconcile(stop_.get_token());
    return {kube::file_content(options_.tls_cert), kube::file_content(options_.tls_key)};
  }

  net::TlsContextPtr use_identity(const net::Identity& identity) {
    net::TlsContextPtr context = net::server_context(identity);
    const auto expiry =
        net::expiry_for(identity.certificate).value_or(net::WallClock::time_point());
    telemetry_.set(Gauge::CertificateExpiry,
                   static_cast<double>(net::WallClock::to_time_t(expiry)));
    return context;
  }

  net::Clock::duration budget() const { return std::chrono::milliseconds(options_.budget_ms); }

  /// Whether the view now holds every change to the collections from before the review `began`.
  /// The caller must hold no generation, since that keeps changes back.
  bool has_caught_up_on(const std::set<Collection>& collections, net::Clock::time_point began) {
    const net::Clock::time_point asked = net::Clock::now();
    const net::Clock::time_point deadline = std::max(began + budget(), asked + budget() / 20);
    const CatchUp::Outcome outcome = catch_up_->await(collections, began, deadline);
    // After a silence the view is stale until each watch has shown that it is alive. A review that
    // has spent its budget must not make a sound server look silent to the others.
    if (outcome == CatchUp::Outcome::NoAnswer && deadline - asked >= budget() / 3) {
      last_silence_ = net::Clock::now();
      telemetry_.log("warning", "the API server did not answer before a denial");
    }
    if (outcome != CatchUp::Outcome::Delivered) return false;
    const uint64_t delivered = cache_->delivered();
    return cache_->await(delivered, deadline)->changes >= delivered;
  }

  GenerationPtr current() const { return snapshot_ ? snapshot_ : cache_->current(); }

  bool is_fresh(const Generation& generation, net::Clock::time_point when) const {
    return has_read_departures_ &&
           generation.is_fresh(
               std::max(when - seconds(options_.stale_after_seconds), last_silence_.load()));
  }

  net::Response metrics() {
    telemetry_.set(Gauge::CacheFresh, is_fresh(*current(), net::Clock::now()) ? 1 : 0);
    telemetry_.set(Gauge::InternedStrings, static_cast<double>(Symbol::interned()));
    return {200, telemetry_.exposition(), "text/plain; version=0.0.4"};
  }

  net::Response handle(const net::Request& request) {
    const std::string_view path = split(request.target, "?").front();
    if (path == "/healthz") return {200, "ok\n"};
    // A stale replica stays ready: it still answers, and says what it did not check.
    if (path == "/readyz")
      return current()->has_synced && has_read_departures_ && !draining_
                 ? net::Response{200, "ok\n"}
                 : net::Response{503, "not ready\n"};
    if (path == "/metrics") return metrics();
    if (path != "/validate" && path != "/warn") return {404, "no such route\n"};
    if (request.method != "POST") return {405, "use POST\n"};
    return validate(request.body, path == "/warn");
  }

  net::Response validate(const std::string& body, bool is_of_change) {
    const net::Clock::time_point began = net::Clock::now();
    const net::Clock::time_point deadline = began + budget();
    // A review with no slot is out of time, and is judged without the cluster. A generation is
    // taken only afterwards, since to hold one keeps changes back.
    std::optional<ReviewSlots::Turn> turn(std::in_place, slots_, deadline);
    const auto config = config_.get();
    const std::optional<Review> review = parse_review(body, config->custom_kinds);
    if (!review)
      return {400, "expected an AdmissionReview of admission.k8s.io/v1 with a request.uid\n"};

    GenerationPtr generation = current();
    Basis basis{*generation, *config, is_fresh(*generation, began),
                [&] { return !turn->has_slot() || net::Clock::now() > deadline; }};
    const auto catch_up = [&](const std::set<Collection>& collections) {
      generation.reset();
      turn.reset();  // To wait takes no slot.
      const bool has_caught_up = has_caught_up_on(collections, began);
      turn.emplace(slots_, deadline);
      generation = current();
      return Basis{*generation, *config, has_caught_up && is_fresh(*generation, began),
                   basis.out_of_time};
    };
    if (catch_up_) basis.catch_up = catch_up;
    const Reply reply = is_of_change
                            ? warn_of_change(*review, basis, telemetry_)
                            : admit(*review, basis, mode_named(options_.mode).value(), telemetry_);
    telemetry_.time_review(std::chrono::duration<double>(net::Clock::now() - began).count());
    return {200, render_reply(review->uid, reply), "application/json"};
  }

  const ServeOptions& options_;
  Telemetry telemetry_{
      [](const std::string& line) { std::ignore = std::fputs(line.c_str(), stderr); }};
  net::Listener listener_;
  std::optional<net::Listener> metrics_listener_;
  std::optional<kube::Client> client_;
  std::optional<OwnCertificate> own_certificate_;
  Reloadable<std::string, const policy::Config> config_{
      [this] { return options_.config.empty() ? "" : kube::file_content(options_.config); },
      [this](const std::string& text) {
        std::shared_ptr<const policy::Config> config = parse_config(options_.config, text);
        for (const std::string& pattern : config->idle_namespace_patterns())
          telemetry_.log("warning", "no namespace can match this entry of the settings",
                         {{"entry", pattern}});
        return config;
      }};
  Reloadable<net::Identity, net::TlsContext> tls_{
      [this] { return fetch_identity(); },
      [this](const net::Identity& identity) { return use_identity(identity); }};
  GenerationPtr snapshot_;
  std::optional<Cache> cache_;
  std::optional<CatchUp> catch_up_;
  std::atomic<bool> draining_ = false;
  std::atomic<bool> has_read_departures_ = options_.departure_log.empty();
  std::atomic<net::Clock::time_point> last_silence_ = net::Clock::time_point::min();
  ReviewSlots slots_{kReviewsAtOnce};
  net::Service service_{[this] { return tls_.get(); },
                        [this](const net::Request& request) { return handle(request); },
                        [this] { return draining_.load(); },
                        [this] { telemetry_.count(Counter::RefusedConnections); }};
  std::stop_source stop_;
  std::vector<std::jthread> threads_;  // After what they use, so that they end before it.
  std::unique_ptr<std::stop_source, decltype([](std::stop_source* stop) { stop->request_stop(); })>
      stopper_{&stop_};
};

}  // namespace

void serve(const ServeOptions& options) {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGTERM);
  sigaddset(&endings, SIGINT);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // A closed log pipe must not end admission.
  Server server(options);
  int signal = 0;
  sigwait(&endings, &signal);
  server.drain();
}

}  // namespace schedlint::webhook
