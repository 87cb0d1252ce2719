#include "model/parallel.h"

#include <sched.h>

#include <thread>

namespace schedlint {

unsigned usable_cores() {
#ifdef __linux__
  // The standard library counts the cores that `taskset` or a cpuset has ruled out too.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace schedlint
