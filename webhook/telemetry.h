#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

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
  Telemetry(const Telemetry&) = delete;
  Telemetry& operator=(const Telemetry&) = delete;
  ~Telemetry();

  void log(std::string_view level, std::string_view message, const Fields& fields = {}) const;
  void count(Counter counter, const Fields& labels = {});
  void set(Gauge gauge, double value) { set(gauge, Series{{{}, value}}); }
  /// Replaces all its series.
  void set(Gauge gauge, Series series);
  void time_review(double seconds);
  std::string exposition() const;

 private:
  struct Metrics;

  std::function<void(const std::string&)> write_line_;
  std::unique_ptr<Metrics> metrics_;
};

}  // namespace schedlint::webhook
