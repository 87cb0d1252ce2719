#include "rules/remedies.h"

#include <ranges>
#include <span>

#include "model/field_names.h"
#include "model/text.h"
#include "rules/near_misses.h"
#include "rules/wording.h"

namespace schedlint::rules {

std::vector<Remedy> respell(const FieldPath& field, Part part, std::string_view written,
                            const std::vector<std::string>& spellings) {
  constexpr size_t kMostTried = 5;
  std::vector<Remedy> remedies;
  for (const std::string& meant :
       std::span(spellings).first(std::min(spellings.size(), kMostTried))) {
    const bool is_plain = is_plain_slip(written, meant) || well_known_spelling(written) == meant ||
                          successor_of(written) == meant;
    remedies.push_back(
        {"write " + quote(meant),
         {part == Part::Key ? Change::rename(field, meant) : Change::set_text(field, meant)},
         is_plain ? Intent::Kept : Intent::Changed,
         !remedies.empty()});
  }
  return remedies;
}

std::vector<Remedy> name_nearest(const FieldPath& field, std::string_view written,
                                 const std::vector<std::string>& names) {
  std::vector<Remedy> remedies = respell(field, Part::Value, written, all_nearest(written, names));
  for (Remedy& remedy : remedies) remedy.intent = Intent::Changed;
  return remedies;
}

std::vector<Remedy> respell_node_key(const Subject& subject, const FieldPath& field, Part part,
                                     const Symbol& key) {
  const std::optional<std::string> likeliest = nearest_node_key(subject.nodes(), key);
  if (!likeliest) return {};
  const std::vector<std::string> close =
      all_nearest(key.view(), texts(subject.nodes().label_keys()));
  return respell(field, part, key.view(),
                 contains(close, *likeliest) ? close : std::vector{*likeliest});
}

Remedy remove_field(const FieldPath& field) {
  return {"remove " + quote(field.last_key()), {Change::remove(field)}};
}

std::vector<Remedy> drop_conditions(const std::vector<Condition>& conditions) {
  std::vector<Remedy> remedies;
  remedies.reserve(conditions.size());
  for (const Condition& one : conditions) {
    remedies.push_back(
        {"drop the rule " + quote(one.requirement.str()),
         {Change::remove(one.key_part() == Part::Key ? one.path : one.key_path.parent())},
         Intent::Changed,
         !remedies.empty()});
  }
  return remedies;
}

Remedy make_preferred(const Subject& subject, const FieldPath& term) {
  const FieldPath sort = term.parent().parent();
  const PodTerms& terms = subject.written().terms;
  const FieldPath entry =
      sort / kPreferred /
      (sort.last_key() == "podAffinity" ? terms.preferred_affinity : terms.preferred_anti_affinity)
          .size();
  return {fmt::format("make the {} term preferred", quote(sort.last_key())),
          {Change::set(entry / "weight", "100"), Change::move(term, entry / "podAffinityTerm")}};
}

std::vector<Remedy> fewer_replicas(const Subject& subject) {
  std::vector<Remedy> remedies;
  const FieldPath field = customary::kReplicas;
  if (!subject.traits().is_scalable() || !subject.failure) return remedies;
  // A stalled update places fewer than would fit once it is over.
  std::vector<int64_t> counts{
      subject.failure->current_pods + subject.failure->obstacle.ceiling,
      std::ssize(subject.outcome.placed),
      std::ssize(subject.outcome.placed) + std::ssize(subject.outcome.old_pods)};
  sort_unique(counts);
  for (const int64_t count : std::views::reverse(counts)) {
    if (count > 0 && count < subject.outcome.wanted)
      remedies.push_back(
          {fmt::format("set `{}: {}`", subject.set().shape->written_at(field).last_key(), count),
           {Change::set(field, std::to_string(count))}});
  }
  return remedies;
}

std::vector<Remedy> change_strategy(const Subject& subject) {
  if (!subject.cure) return {};
  const Strategy& now = subject.set().strategy;
  const std::string_view key = subject.traits().strategy_key;
  const FieldPath rolling{"spec", key, "rollingUpdate"};
  if (subject.cure->type == Update::Recreate) {
    Remedy remedy{"set `type: Recreate`", {Change::set_text({"spec", key, "type"}, "Recreate")}};
    if (subject.applied().manifest->as<Workload>()->written.has(Digest() / "spec" / key /
                                                                "rollingUpdate"))
      remedy.changes.push_back(Change::remove(rolling));
    return {remedy};
  }
  Remedy remedy;
  const auto set = [&](std::string_view name, CountOrPercent Strategy::* amount) {
    const CountOrPercent& wanted = *subject.cure.*amount;
    if (wanted == now.*amount) return;
    remedy.title +=
        fmt::format("{} `{}: {}`", remedy.title.empty() ? "set" : " and", name, wanted.str());
    remedy.changes.push_back(
        Change::set(rolling / name, wanted.percent ? json_string(wanted.str()) : wanted.str()));
  };
  set("maxSurge", &Strategy::max_surge);
  set("maxUnavailable", &Strategy::max_unavailable);
  return {remedy};
}

}  // namespace schedlint::rules
