#include "model/collections.h"
#include "model/footprint.h"
#include "model/text.h"
#include "read/decode/decode.h"
#include "read/validate/validate.h"

namespace schedlint::read {
namespace {

constexpr int64_t kLargestPort = 65535;

std::optional<std::string> likely_resource(std::string_view name) {
  if (name == "mem" || name == "ram") return "memory";
  if (name == "storage" || name == "disk") return "ephemeral-storage";
  return name.ends_with("gpu") ? std::nullopt
                               : nearest(name, {"cpu", "memory", "ephemeral-storage"});
}

bool is_whole_pages(const Symbol& name, Quantity amount) {
  const std::optional<Quantity> page = huge_page_size(name.view());
  return page && page->is_positive() && amount.units() % page->units() == 0;
}

void validate_amount(Field amount, bool pod_level) {
  if (!amount) return;
  const Symbol name(amount.key());
  const bool has_domain = name.view().find('/') != std::string_view::npos;
  if (const auto fault = key_fault(name.view())) {
    amount.refuse_key(*fault);
  } else if (pod_level && !is_pod_level_resource(name)) {
    amount.refuse_key("pod-level resources are only `cpu`, `memory` and huge pages");
  } else if (!has_domain && !is_pod_level_resource(name) && name != "ephemeral-storage") {
    const std::optional<std::string> meant = likely_resource(name.view());
    amount.refuse_key(fmt::format("{} is not a resource of a container", quote(name)),
                      meant ? fmt::format("write `{}`", *meant)
                            : "a device's name has a domain, as in `nvidia.com/gpu`",
                      Repair::respell(meant));
  } else if (amount.quantity().is_negative()) {
    amount.refuse("an amount cannot be negative");
  } else if (is_extended_resource(name) && !amount.quantity().is_whole()) {
    amount.refuse(fmt::format("{} comes in whole units", quote(name)));
  } else if (is_huge_pages(name) && !is_whole_pages(name, amount.quantity())) {
    amount.refuse(fmt::format("{} is no whole number of {}", amount.quantity().str(), quote(name)),
                  "ask for a multiple of the page's size");
  }
}

void validate_huge_pages(Field resources) {
  for (const std::string_view side : {"requests", "limits"}) {
    if (resources[side]["cpu"] || resources[side]["memory"]) return;
  }
  for (const Field limit : resources["limits"].entries()) {
    if (limit && is_huge_pages(Symbol(limit.key())))
      limit.refuse_key("huge pages need `cpu` or `memory` beside them");
  }
}

void validate_needs(Field resources, bool pod_level) {
  for (const Field limit : resources["limits"].entries()) validate_amount(limit, pod_level);
  for (const Field request : resources["requests"].entries()) {
    validate_amount(request, pod_level);
    if (!request) continue;
    const Symbol name(request.key());
    const Field limit = resources["limits"][request.key()];
    if (limit && !Quantity::parse(limit.value()->text)) continue;
    if (is_extended_resource(name) || is_huge_pages(name)) {
      if (limit && limit.quantity() == request.quantity()) continue;
      request.refuse(fmt::format("{} needs a limit equal to its request", quote(name)),
                     "set it under `limits`; the request then follows");
    } else if (limit && request.quantity() > limit.quantity()) {
      request.refuse(fmt::format("the {} request {} is above its limit {}", name,
                                 quote(request.value()->text), quote(limit.value()->text)),
                     "lower the request or raise the limit");
    }
  }
}

void validate_ports(Field container, bool host_network, std::vector<std::string>& taken) {
  for (const Field port : container["ports"].items()) {
    const Field inside = port.require("containerPort");
    const Field outside = port["hostPort"];
    validate_range(inside, 1, kLargestPort);
    validate_range(outside, 0, kLargestPort);
    if (outside.int64().value_or(0) == 0) continue;
    if (host_network && outside.int64() != inside.int64()) {
      outside.refuse("with `hostNetwork`, `hostPort` must equal `containerPort`");
    }
    const std::string_view protocol = port["protocol"].text();
    const std::string binding =
        fmt::format("{} {} {}", outside.value()->text, port["hostIP"].text(),
                    protocol.empty() ? "TCP" : protocol);
    if (contains(taken, binding)) outside.refuse("this pod already uses that host port");
    taken.push_back(binding);
  }
}

void validate_init_resize(Field container) {
  for (const Field policy : container["resizePolicy"].items()) {
    if (policy["restartPolicy"].text() == "RestartContainer" &&
        container["restartPolicy"].text() != "Always")
      policy["restartPolicy"].report(
          {.message = "an init container that is no sidecar cannot restart for a resize",
           .help = "use `NotRequired`",
           .only_with = Feature::InitContainersNeverRestartToResize});
  }
}

void validate_pod_level(Field spec) {
  validate_needs(spec["resources"], true);
  for (const Field most : spec["resources"]["limits"].entries()) {
    for (const Field container : spec["containers"].items()) {
      const Field limit = container["resources"]["limits"][most.key()];
      if (!most || !limit || limit.quantity() <= most.quantity()) continue;
      limit.refuse(fmt::format("the container's {} limit is above the pod's {}", most.key(),
                               most.quantity().str()));
    }
  }
  if (spec["resources"]["requests"].entries().empty()) return;
  const ResourceList total = container_total(decode_pod_spec(spec), &ResourceNeeds::requests);
  for (const Field request : spec["resources"]["requests"].entries()) {
    const Quantity needed = total.get(Symbol(request.key()));
    if (!request || request.quantity() >= needed) continue;
    request.refuse(fmt::format("the pod's {} request is below its containers' {}", request.key(),
                               needed.str()));
  }
}

}  // namespace

void validate_amounts(Field map) {
  for (const Field amount : map.entries()) {
    if (amount.key() != "pods" && !is_huge_pages(Symbol(amount.key())))
      validate_amount(amount, false);
  }
}

void validate_containers(Field spec, bool is_template) {
  const bool host_network = spec["hostNetwork"].flag();
  std::vector<std::string> taken;
  for (const Field container : spec.require("containers").items()) {
    validate_needs(container["resources"], false);
    if (is_template) validate_huge_pages(container["resources"]);
    validate_ports(container, host_network, taken);
  }
  for (const Field container : spec["initContainers"].items()) {
    validate_needs(container["resources"], false);
    if (is_template) validate_huge_pages(container["resources"]);
    validate_init_resize(container);
    taken.clear();  // Init containers are checked one at a time.
    validate_ports(container, false, taken);
  }
  validate_pod_level(spec);
}

}  // namespace schedlint::read
