#include "cel/selector.h"

#include "cel/expr.h"
#include "model/collections.h"

namespace schedlint::cel {
namespace {

/// `x.name` and `x['name']` are the same step.
std::optional<std::string_view> key_of(const Expr& step) {
  if (step.sort != Expr::Sort::Lookup || step.operands[1].sort != Expr::Sort::Literal)
    return std::nullopt;
  return step.operands[1].text;
}

void add_mentions(const Expr& expr, std::vector<Mention>& mentions) {
  for (const Expr& operand : expr.operands) add_mentions(operand, mentions);
  const std::optional<std::string_view> name = key_of(expr);
  if (!name || expr.operands[0].type.base != Type::Entries) return;
  const Expr& entries = expr.operands[0];
  if (const std::optional<std::string_view> domain = key_of(entries))
    append_unique(mentions, Mention{{Symbol(*domain), Symbol(*name)},
                                    entries.type.element == Type::Quantity});
}

bool names_driver(const Expr& expr) {
  return expr.sort == Expr::Sort::Driver || std::ranges::any_of(expr.operands, names_driver);
}

}  // namespace

DeviceSelector::DeviceSelector(std::string_view expression) : text_(expression) {
  try {
    auto root = std::make_shared<Expr>(parse(expression));
    check_types(*root);
    root_ = std::move(root);
  } catch (const CompileError& error) {
    fault_ = {error.sort, error.what()};
  }
}

Answer DeviceSelector::matches(const Symbol& driver, const Device& device) const {
  return root_ ? evaluate(*root_, driver, device) : Answer{Answer::Sort::Unknown};
}

std::vector<std::string> DeviceSelector::clauses() const {
  if (!root_ || root_->sort != Expr::Sort::And) return {text_};
  std::vector<std::string> texts;
  texts.reserve(root_->operands.size());
  for (const Expr& operand : root_->operands)
    texts.push_back(text_.substr(operand.begin, operand.end - operand.begin));
  return texts;
}

std::vector<Mention> DeviceSelector::mentions() const {
  std::vector<Mention> found;
  if (root_) add_mentions(*root_, found);
  return found;
}

bool DeviceSelector::reads_driver() const { return root_ && names_driver(*root_); }

}  // namespace schedlint::cel
