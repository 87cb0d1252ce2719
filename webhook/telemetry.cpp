#include "webhook/telemetry.h"

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "model/date.h"
#include "model/text.h"

namespace schedlint::webhook {
namespace {

struct Family {
  std::string_view name;
  std::string_view help;

  std::string header(std::string_view type) const {
    return fmt::format("# HELP schedlint_{0} {1}\n# TYPE schedlint_{0} {2}\n", name, help, type);
  }
};

// In the order of the enums.
constexpr auto kCounters = std::to_array<Family>({
    {"reviews_total", "Admission reviews, by result and mode."},
    {"findings_total", "Findings, by rule and severity."},
    {"unchecked_total", "Reviews that were not checked against the cluster, by reason."},
    {"watch_errors_total", "Failed lists and watches, by kind."},
    {"reload_errors_total", "Certificates and settings that could not be loaded."},
    {"refused_connections_total", "Connections closed at the connection limit."},
});
constexpr auto kGauges = std::to_array<Family>({
    {"cache_fresh", "1 while the view of the cluster is current."},
    {"certificate_expiry_timestamp_seconds", "When the certificate in use expires."},
    {"interned_strings", "Distinct names and labels in memory."},
    {"audit_timestamp_seconds", "When the last audit of the cluster ended."},
    {"audit_duration_seconds", "How long the last audit took, with its pauses."},
    {"audit_workloads", "Workloads in the last audit, by namespace and verdict."},
    {"audit_findings", "Errors and warnings of the last audit, by namespace, rule and severity."},
    {"audit_failing_workload",
     "1 for a workload whose pods get no node, now or once they are replaced."},
});
constexpr Family kDurations{"review_duration_seconds", "Time to judge a review."};
constexpr std::array kBucketEnds{0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 2.5};

std::string label_value(const std::string& text) {
  return replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\"");
}

std::string braced(const Telemetry::Fields& labels) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : labels)
    pairs.push_back(fmt::format(R"({}="{}")", key, label_value(value)));
  return pairs.empty() ? "" : "{" + join(pairs, ",") + "}";
}

}  // namespace

Telemetry::Telemetry(std::function<void(const std::string&)> write_line)
    : write_line_(std::move(write_line)),
      counters_(kCounters.size()),
      gauges_(kGauges.size()),
      buckets_(kBucketEnds.size()) {}

void Telemetry::log(std::string_view level, std::string_view message, const Fields& fields) const {
  boost::json::object line{{"time", time_now()}, {"level", level}, {"message", message}};
  for (const auto& [key, value] : fields) line[key] = printable(value);
  write_line_(boost::json::serialize(line) + '\n');
}

void Telemetry::count(Counter counter, const Fields& labels) {
  const std::scoped_lock lock(mutex_);
  ++counters_.at(static_cast<size_t>(counter))[labels];
}

void Telemetry::set(Gauge gauge, Series series) {
  const std::scoped_lock lock(mutex_);
  gauges_.at(static_cast<size_t>(gauge)).swap(series);
}

void Telemetry::time_review(double seconds) {
  const std::scoped_lock lock(mutex_);
  ++reviews_;
  review_seconds_ += seconds;
  for (size_t at = 0; at < kBucketEnds.size(); ++at)
    buckets_.at(at) += seconds <= kBucketEnds.at(at) ? 1U : 0U;
}

std::string Telemetry::exposition() const {
  const std::scoped_lock lock(mutex_);
  std::string text;
  for (size_t at = 0; at < kCounters.size(); ++at) {
    text += kCounters.at(at).header("counter");
    for (const auto& [labels, count] : counters_.at(at))
      text += fmt::format("schedlint_{}{} {}\n", kCounters.at(at).name, braced(labels), count);
  }
  for (size_t at = 0; at < kGauges.size(); ++at) {
    text += kGauges.at(at).header("gauge");
    for (const auto& [labels, value] : gauges_.at(at))
      text += fmt::format("schedlint_{}{} {}\n", kGauges.at(at).name, braced(labels), value);
  }
  text += kDurations.header("histogram");
  for (size_t at = 0; at < kBucketEnds.size(); ++at) {
    text += fmt::format("schedlint_{}_bucket{{le=\"{}\"}} {}\n", kDurations.name,
                        kBucketEnds.at(at), buckets_.at(at));
  }
  return text + fmt::format(
                    "schedlint_{0}_bucket{{le=\"+Inf\"}} {1}\nschedlint_{0}_count "
                    "{1}\nschedlint_{0}_sum {2}\n",
                    kDurations.name, reviews_, review_seconds_);
}

}  // namespace schedlint::webhook
