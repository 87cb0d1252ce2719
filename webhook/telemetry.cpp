#include "webhook/telemetry.h"

#include <fmt/chrono.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "model/text.h"

namespace schedlint::webhook {

struct Telemetry::Metrics {
  prometheus::Family<prometheus::Counter>* counter(const std::string& name,
                                                   const std::string& help) {
    return &prometheus::BuildCounter().Name("schedlint_" + name).Help(help).Register(registry);
  }
  prometheus::Gauge* gauge(const std::string& name, const std::string& help) {
    return &prometheus::BuildGauge()
                .Name("schedlint_" + name)
                .Help(help)
                .Register(registry)
                .Add({});
  }

  prometheus::Registry registry;
  // In the order of the enums.
  std::vector<prometheus::Family<prometheus::Counter>*> counters{
      counter("reviews_total", "Admission reviews, by result and mode."),
      counter("findings_total", "Findings, by rule and severity."),
      counter("unchecked_total", "Reviews that were not checked against the cluster, by reason."),
      counter("watch_errors_total", "Failed lists and watches, by kind."),
      counter("reload_errors_total", "Certificates and settings that could not be loaded."),
      counter("refused_connections_total", "Connections closed at the connection limit.")};
  std::vector<prometheus::Gauge*> gauges{
      gauge("cache_fresh", "1 while the view of the cluster is current."),
      gauge("certificate_expiry_timestamp_seconds", "When the certificate in use expires.")};
  prometheus::Histogram* durations =
      &prometheus::BuildHistogram()
           .Name("schedlint_review_duration_seconds")
           .Help("Time to judge a review.")
           .Register(registry)
           .Add({}, prometheus::Histogram::BucketBoundaries{0.001, 0.005, 0.025, 0.1, 0.5, 1, 2.5});
};

Telemetry::Telemetry(std::function<void(const std::string&)> write_line)
    : write_line_(std::move(write_line)), metrics_(std::make_unique<Metrics>()) {}

Telemetry::~Telemetry() = default;

void Telemetry::log(std::string_view level, std::string_view message, const Fields& fields) const {
  boost::json::object line{{"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
                           {"level", level},
                           {"message", message}};
  for (const auto& [key, value] : fields) line[key] = printable(value);
  write_line_(boost::json::serialize(line) + '\n');
}

void Telemetry::count(Counter counter, const Fields& labels) {
  metrics_->counters.at(static_cast<size_t>(counter))->Add(labels).Increment();
}

void Telemetry::set(Gauge gauge, double value) {
  metrics_->gauges.at(static_cast<size_t>(gauge))->Set(value);
}

void Telemetry::time_review(double seconds) { metrics_->durations->Observe(seconds); }

std::string Telemetry::exposition() const {
  return prometheus::TextSerializer().Serialize(metrics_->registry.Collect());
}

}  // namespace schedlint::webhook
