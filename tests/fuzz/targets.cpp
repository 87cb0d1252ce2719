/// One libFuzzer program for every reader. `SCHEDLINT_FUZZ` names the target. Each goes on to use
/// what it has read, since a reader's worst output shows only then.

#include <cstdlib>
#include <fstream>
#include <map>

#include "cel/selector.h"
#include "checker/checker.h"
#include "engine/changes/what_if.h"
#include "engine/fixes.h"
#include "engine/live/audit.h"
#include "kube/resources.h"
#include "model/text.h"
#include "policy/config.h"
#include "policy/known_findings.h"
#include "read/decode/decode.h"
#include "read/manifests.h"
#include "read/snapshot.h"
#include "report/ci_formats.h"
#include "tests/support/memory_files.h"
#include "tests/support/support.h"
#include "webhook/admission.h"

namespace schedlint::test {
namespace {

struct TooLong : std::exception {};

/// A huge `replicas` is slow under the sanitizers, and is no fault.
engine::Options bounded() {
  return {.checkpoint = [left = std::make_shared<int>(300)] {
    if (--*left < 0) throw TooLong();
  }};
}

const webhook::Generation& example() {
  static const webhook::Generation kExample = [] {
    webhook::Generation generation;
    read::read_snapshot({"cluster", read_file(source_path("examples/cluster.yaml"))},
                        generation.cluster);
    return generation;
  }();
  return kExample;
}

void render(const Results& results) {
  report::render_findings(results.assessment.findings, {});
  report::render_markdown(results);
  for (const InputError& error : results.errors) report::render_input_error(error, {});
  report::render_json(results, false);
  report::render_junit(results);
}

void fuzz_manifest(const std::string& text) {
  const Parsed parsed = parse(text);
  const ClusterSettings none;
  const CustomKinds built_in;
  const engine::Options options = bounded();
  Assessment assessment = engine::assess(example().cluster, parsed.deploy, none, options);
  engine::FixSearch(example().cluster, parsed.deploy, none, options, built_in, assessment, false)
      .add_fixes(assessment);
  render({assessment, parsed.errors});
}

void fuzz_snapshot(const std::string& text) {
  Cluster cluster;
  if (read::read_snapshot({"snapshot", text}, cluster)) return;
  const NodeChange change{
      .without = {Selector::from({{Symbol("kubernetes.io/hostname"), Symbol("worker-1")}})}};
  render({engine::what_if(cluster, {}, nullptr, {}, change, bounded())});
}

void fuzz_quantity(const std::string& text) {
  const std::optional<Quantity> amount = Quantity::parse(text);
  if (!amount) return;
  describe_amount(Symbol("memory"), Resources::from({{Symbol("memory"), *amount}}).memory);
  // The parser keeps 20 digits, which is less than the thousandths of an exbibyte.
  if (Quantity::parse(amount->str()) != amount && std::abs(amount->millis()) < kUnlimited)
    std::abort();
}

void fuzz_policy(const std::string& text) {
  static const Parsed kApp = parse(read_file(source_path("examples/broken/taint.yaml")));
  std::vector<InputError> errors;
  const policy::Config config =
      policy::read_config({"settings", text}, engine::known_rules(), errors);
  engine::Options options = bounded();
  options.policy = &config.rules;
  if (errors.empty())
    engine::assess(example().cluster, kApp.deploy, config.cluster_settings, options);
  policy::KnownFindings::read({"baseline", text}, errors).text();
}

void fuzz_kubeconfig(const std::string& text) try {
  static const ScratchFolder kFolder;
  kFolder.write("config", text);
  kube::from_kubeconfig("config", "");
} catch (const net::Error&) {
  return;
}

void fuzz_watch(const std::string& text) try {
  Cluster cluster;
  read::LivePodDecoder pods;
  kube::WatchReader reader([&](std::string_view type, const read::Value& object) {
    read::Problems ignored(object);
    const read::Field root(&object, ignored);
    const Kind kind = kind_named(object.text_at("kind")).value_or(Kind::Pod);
    if (type == "DELETED") {
      const Meta meta = read::decode_meta(kind, root, {});
      cluster.erase(kind, meta.ns, meta.name);
    } else if (kind == Kind::Pod) {
      cluster.add(pods.decode(root, {}));
    } else {
      cluster.add(share(read::decode_object(kind, root, {})));
    }
  });
  reader.feed(std::string_view(text).substr(0, text.size() / 2));
  reader.feed(std::string_view(text).substr(text.size() / 2));
  reader.finish();
} catch (const std::runtime_error&) {
  return;  // The reflector lists again.
}

void fuzz_selector(const std::string& text) {
  static const Symbol kDriver("gpu.example.com");
  using enum DeviceAttribute::Type;
  static const Device kDevice{
      .attributes = {{{kDriver, Symbol("type")}, String, Symbol("gpu")},
                     {{kDriver, Symbol("index")}, Int, {}, 3},
                     {{kDriver, Symbol("linked")}, Bool, {}, 1},
                     {{kDriver, Symbol("firmware")}, Version, Symbol("8.0.0-rc.1")}},
      .capacities = {{{kDriver, Symbol("memory")}, Quantity::from_units(40)}}};
  const cel::DeviceSelector selector(text);
  const bool matches = selector.matches(kDriver, kDevice).sort == cel::Answer::Sort::Yes;
  selector.mentions();
  // Findings quote the clauses, so each must say on its own what it says in the whole.
  for (const std::string& clause : selector.clauses()) {
    if (matches &&
        cel::DeviceSelector(clause).matches(kDriver, kDevice).sort != cel::Answer::Sort::Yes)
      std::abort();
  }
}

/// The text is a policy's validation, its variable and both sorts of mutation.
void fuzz_expression(const std::string& text) {
  static const Parsed kPods = parse(workload("Deployment", "", "nodeSelector: {pool: a}"));
  const auto program = std::make_shared<const cel::Program>(text);
  const MatchResources all{.rules = {{{"*"}, {"*"}, {"*"}, {"*"}}}};
  Cluster cluster = example().cluster;
  for (const auto& [policy, binding] :
       {std::pair(Kind::MutatingAdmissionPolicy, Kind::MutatingAdmissionPolicyBinding),
        std::pair(Kind::ValidatingAdmissionPolicy, Kind::ValidatingAdmissionPolicyBinding)}) {
    cluster.add(share(AdmissionPolicy{.meta = {.kind = policy, .name = "a"},
                                      .match = all,
                                      .variables = {{"a", program}},
                                      .mutations = {{program, true}, {program, false}},
                                      .validations = {{program, program}}}));
    cluster.add(share(
        PolicyBinding{.meta = {.kind = binding, .name = "a"}, .policy = "a", .denies = true}));
  }
  render({engine::assess(cluster, kPods.deploy, {}, bounded())});
}

/// Each file starts with a line `=== NAME`.
void fuzz_repository(const std::string& text) {
  setenv("PATH", "/nonexistent", 1);
  MemoryFiles files;
  for (const std::string_view file : split(text, "\n=== ")) {
    const std::string_view name = file.substr(0, file.find('\n'));
    if (!name.empty()) files.write(name, std::string(file.substr(name.size())));
  }
  const checker::Request request{.no_cache = true, .discover = true};
  report::render_releases_json(checker::Checker(files, request).list_releases());
}

void fuzz_review(const std::string& text) {
  static webhook::Telemetry telemetry([](const std::string&) {});
  const policy::Config config;
  const std::optional<webhook::Review> review = webhook::parse_review(text);
  if (!review) return;
  int left = 300;
  const webhook::Basis basis{example(), config, true, [&] { return --left < 0; }};
  webhook::render_reply(review->uid, admit(*review, basis, webhook::Mode::Enforce, telemetry));
}

}  // namespace
}  // namespace schedlint::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace schedlint::test;
  static const std::map<std::string, void (*)(const std::string&)> kTargets{
      {"manifest", fuzz_manifest},     {"snapshot", fuzz_snapshot},
      {"quantity", fuzz_quantity},     {"policy", fuzz_policy},
      {"kubeconfig", fuzz_kubeconfig}, {"watch", fuzz_watch},
      {"review", fuzz_review},         {"selector", fuzz_selector},
      {"expression", fuzz_expression}, {"repository", fuzz_repository}};
  static const char* const kName = std::getenv("SCHEDLINT_FUZZ");
  kTargets.at(kName != nullptr ? kName : "manifest")({data, size});
  return 0;
} catch (const schedlint::test::TooLong&) {
  return 0;
}
