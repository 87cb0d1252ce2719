// Mirrors pkg/apis/resource/validation/validation.go.

#include "cel/selector.h"
#include "model/collections.h"
#include "model/text.h"
#include "read/validate/validate.h"

namespace schedlint::read {
namespace {

void validate_cel_selectors(Field list) {
  for (const Field selector : list.items()) {
    const Field expression = selector.require("cel").require("expression");
    if (expression.text().empty()) continue;
    const cel::DeviceSelector compiled(expression.text());
    const cel::Fault* fault = compiled.fault();
    if (fault == nullptr || fault->sort == cel::Fault::Sort::Unsupported) continue;
    expression.report({.message = "the selector does not compile: " + fault->message,
                       .sort = fault->sort == cel::Fault::Sort::Syntax
                                   ? FieldProblem::Sort::Invalid
                                   : FieldProblem::Sort::Unsupported});
  }
}

void validate_choice(Field choice) {
  validate_name(choice.require("deviceClassName"));
  validate_cel_selectors(choice["selectors"]);
  validate_range(choice["count"], 0, kUnlimited);
  if (choice["allocationMode"].text() == "All" && choice["count"].int64().value_or(0) != 0)
    choice["count"].refuse_key("`allocationMode: All` takes no `count`", {}, {Repair::Sort::Drop});
}

/// Adds the names by which a constraint can refer to it.
void validate_request(Field request, bool is_flat, std::vector<std::string>& names) {
  const std::string name = request.require("name").str();
  names.push_back(name);
  for (const Field choice : request["firstAvailable"].items()) {
    names.push_back(name + "/" + choice.require("name").str());
    validate_choice(choice);
  }
  const bool is_prioritized = !request["firstAvailable"].items().empty();
  if (is_flat) {
    if (!is_prioritized) validate_choice(request);
  } else if (request["exactly"]) {
    validate_choice(request["exactly"]);
    if (is_prioritized)
      request["exactly"].refuse_key("a request has `exactly` or `firstAvailable`, and not both");
  } else if (!is_prioritized) {
    (request["deviceClassName"] ? request["deviceClassName"] : request)
        .refuse("a request needs `exactly` or `firstAvailable`",
                "only v1beta1 has `deviceClassName` beside `name`: move it under `exactly`");
  }
}

void validate_claim_spec(Field spec, bool is_flat) {
  std::vector<std::string> names;
  for (const Field request : spec["devices"]["requests"].items())
    validate_request(request, is_flat, names);
  for (const Field constraint : spec["devices"]["constraints"].items()) {
    if (const Field attribute = constraint["matchAttribute"];
        attribute && !has_text(attribute.text(), "/"))
      attribute.refuse("`matchAttribute` must include a domain", "write it as `DRIVER/NAME`");
    for (const Field name : constraint["requests"].items()) {
      if (!contains(names, name.text()))
        name.refuse("the claim has no request " + quote(name.text()), "it has " + sample(names));
    }
  }
}

}  // namespace

void validate_device_object(Kind kind, Field object) {
  const Field spec = object["spec"];
  const bool is_flat = object["apiVersion"].text().ends_with("/v1beta1") ||
                       has_text(object["apiVersion"].text(), "alpha");
  if (kind == Kind::DeviceClass) validate_cel_selectors(spec["selectors"]);
  if (kind == Kind::ResourceClaim) validate_claim_spec(spec, is_flat);
  if (kind == Kind::ResourceClaimTemplate) validate_claim_spec(spec["spec"], is_flat);
}

void validate_pod_resource_claims(Field spec) {
  // A release without the feature drops all these fields unread.
  const auto refuse = [](Field field, std::string message, std::string help,
                         FieldProblem::Sort sort) {
    field.report({.message = std::move(message),
                  .help = std::move(help),
                  .sort = sort,
                  .only_with = Feature::DynamicResourceAllocation});
  };
  std::vector<std::string> names;
  for (const Field entry : spec["resourceClaims"].items()) {
    names.push_back(entry["name"].str());
    if (entry["resourceClaimName"] && entry["resourceClaimTemplateName"])
      refuse(entry["resourceClaimName"], "an entry names a claim or a template, and not both",
             "remove one of them", FieldProblem::Sort::Invalid);
  }
  for (const std::string_view list : {"containers", "initContainers"}) {
    for (const Field container : spec[list].items()) {
      for (const Field used : container["resources"]["claims"].items()) {
        if (const Field name = used["name"]; name && !contains(names, name.text()))
          refuse(name, fmt::format("`resourceClaims` has no entry {}", quote(name.text())),
                 names.empty() ? "add one, beside `containers`" : "it has " + sample(names),
                 FieldProblem::Sort::Missing);
      }
    }
  }
}

}  // namespace schedlint::read
