#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_service_account_missing(const Subject& subject, Report& report) {
  report_late_object(subject, Kind::ServiceAccount, report);
  const auto* refusal = subject.refused(predict::Refusal::Reason::ServiceAccountMissing);
  if (refusal == nullptr) return;
  const Symbol& ns = subject.workload().meta.ns;
  const std::vector<std::string> accounts =
      names_of(subject.state().objects().list<ServiceAccount>(ns));
  report
      .fail(subject,
            fmt::format("there is no ServiceAccount {} in {}", quote(refusal->by), quote(ns)))
      .at(refusal->field)
      .help(suggest_name(refusal->by, accounts))
      .remedies(name_nearest(refusal->field, refusal->by, accounts));
}

}  // namespace

extern const Rule kServiceAccountMissing{
    .id = "service-account-missing",
    .level = Level::Proved,
    .summary = "The pod names a ServiceAccount that does not exist.",
    .why =
        "The API server accepts the controller, and then refuses every pod that it creates. A hook "
        "that runs before its own ServiceAccount is created waits for ever.",
    .fix =
        "Create the account in the same apply, and before any hook that uses it, or correct the "
        "name.",
    .limits =
        "It needs a snapshot that lists ServiceAccounts. The webhook only warns, since the account "
        "may be applied a moment after its workload.",
    .check = check_service_account_missing,
};

}  // namespace schedlint::rules
