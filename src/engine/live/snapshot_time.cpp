#include "engine/live/snapshot_time.h"

#include "model/text.h"

namespace schedlint::engine {
namespace {

/// From the digits `YYYYMMDDhhmmss`, as the model keeps a timestamp.
std::optional<std::chrono::sys_seconds> time_of_digits(int64_t digits) {
  using namespace std::chrono;
  constexpr int64_t kYear = 10'000'000'000;
  if (digits < 2000 * kYear || digits >= 10'000 * kYear) return std::nullopt;
  const auto part = [&](int64_t unit) { return static_cast<unsigned>(digits / unit % 100); };
  const year_month_day date(year(static_cast<int>(digits / kYear)), month(part(100'000'000)),
                            day(part(1'000'000)));
  if (!date.ok()) return std::nullopt;
  return sys_days(date) + hours(part(10'000)) + minutes(part(100)) + seconds(part(1));
}

}  // namespace

std::chrono::sys_seconds latest_time_in(const Cluster& cluster) {
  int64_t latest = 0;
  for (const ConfigMap* status : cluster.objects().list<ConfigMap>()) {
    std::string digits = status->time;
    std::erase_if(digits, [](char byte) { return byte < '0' || byte > '9'; });
    latest = std::max(latest, parse_integer(digits).value_or(0));
  }
  for (const Event* event : cluster.objects().list<Event>())
    latest = std::max(latest, event->last_seen);
  for (const Symbol& ns : cluster.pod_namespaces()) {
    for (const PodPtr& pod : cluster.pods_in(ns)) latest = std::max(latest, pod->meta.created);
  }
  return std::max<std::chrono::sys_seconds>(
      time_of_digits(latest).value_or(std::chrono::sys_seconds()),
      cluster.taken().value_or(std::chrono::sys_days()));
}

std::optional<std::chrono::minutes> age_of(const Pod& pod, std::chrono::sys_seconds now) {
  const auto created = time_of_digits(pod.meta.created);
  if (!created) return std::nullopt;
  return std::chrono::floor<std::chrono::minutes>(now - *created);
}

}  // namespace schedlint::engine
