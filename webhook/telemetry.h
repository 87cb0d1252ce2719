#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace schedlint::webhook {

/// Prometheus metrics, and a log of one JSON object a line. Safe to share between threads.
class Telemetry {
 public:
  using Fields = std::map<std::string, std::string>;

  enum class Counter : uint8_t {
    Reviews,
    Findings,
    Unchecked,
    WatchErrors,
    ReloadErrors,
    RefusedConnections
  };
  enum class Gauge : uint8_t {
    CacheFresh,
    CertificateExpiry,
    InternedStrings,
    AuditTime,
    AuditDuration,
    AuditWorkloads,
    AuditFindings,
    AuditFailures
  };
  using Series = std::map<Fields, double>;

  explicit Telemetry(std::function<void(const std::string&)> write_line);

  void log(std::string_view level, std::string_view message, const Fields& fields = {}) const;
  void count(Counter counter, const Fields& labels = {});
  void set(Gauge gauge, double value) { set(gauge, Series{{{}, value}}); }
  /// Replaces all its series.
  void set(Gauge gauge, Series series);
  void time_review(double seconds);
  std::string exposition() const;

 private:
  std::function<void(const std::string&)> write_line_;
  // Debian has no static prometheus-cpp, and the packages' binary must need no library beside it.
  mutable std::mutex mutex_;
  std::vector<std::map<Fields, uint64_t>> counters_;
  std::vector<Series> gauges_;
  std::vector<uint64_t> buckets_;
  uint64_t reviews_ = 0;
  double review_seconds_ = 0;
};

}  // namespace schedlint::webhook
