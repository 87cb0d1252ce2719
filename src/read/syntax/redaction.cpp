#include "read/syntax/redaction.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::read {
namespace {

/// All that lies below one of these keys may be shown.
constexpr auto kPublicTrees = std::to_array<std::string_view>({"accessModes",
                                                               "affinity",
                                                               "allocatable",
                                                               "allowedTopologies",
                                                               "capacity",
                                                               "claims",
                                                               "devices",
                                                               "hard",
                                                               "labelSelector",
                                                               "labels",
                                                               "limits",
                                                               "matchExpressions",
                                                               "matchLabels",
                                                               "nodeAffinity",
                                                               "nodeSelector",
                                                               "overhead",
                                                               "podAffinity",
                                                               "podAntiAffinity",
                                                               "ports",
                                                               "requests",
                                                               "requirements",
                                                               "resourceClaims",
                                                               "rollingUpdate",
                                                               "schedulingGates",
                                                               "securityContext",
                                                               "selector",
                                                               "taints",
                                                               "tolerations",
                                                               "topologySpreadConstraints",
                                                               "volumeMounts"});

/// So may the scalar of one of these.
constexpr auto kPublicKeys = std::to_array<std::string_view>({"apiVersion",
                                                              "claimName",
                                                              "completions",
                                                              "cpu",
                                                              "effect",
                                                              "image",
                                                              "imagePullPolicy",
                                                              "itemsDigest",
                                                              "kind",
                                                              "maxReplicas",
                                                              "maxUnavailable",
                                                              "memory",
                                                              "minAvailable",
                                                              "minReplicas",
                                                              "name",
                                                              "namespace",
                                                              "nodeName",
                                                              "op",
                                                              "operator",
                                                              "parallelism",
                                                              "podManagementPolicy",
                                                              "preemptionPolicy",
                                                              "priority",
                                                              "priorityClassName",
                                                              "replicaCount",
                                                              "replicas",
                                                              "restartPolicy",
                                                              "runtimeClassName",
                                                              "schedule",
                                                              "schedulerName",
                                                              "serviceAccountName",
                                                              "serviceName",
                                                              "storageClassName",
                                                              "type",
                                                              "volumeName"});

std::string_view unquoted(std::string_view token) {
  const bool is_quoted = token.size() > 1 && (token[0] == '"' || token[0] == '\'');
  return is_quoted ? token.substr(1, token.size() - (token.back() == token[0] ? 2 : 1)) : token;
}

bool says_nothing(std::string_view value) {
  return contains(std::array{"true", "false", "null", "~", "\"\"", "---"}, value) ||
         value.find_first_not_of("|>+-") == std::string_view::npos;
}

/// Goes by the indentation of the lines above.
bool lies_in_public_tree(std::string_view text, size_t line_start) {
  constexpr size_t kLookBack = 16'384;
  const auto indent_of = [](std::string_view line) { return line.find_first_not_of(" -"); };
  size_t indent = indent_of(text.substr(line_start));
  std::string_view above = text.substr(0, line_start);
  above.remove_prefix(above.size() - std::min(above.size(), kLookBack));
  while (indent > 0 && above.ends_with('\n')) {
    above.remove_suffix(1);
    const std::string_view line = above.substr(above.rfind('\n') + 1);
    above.remove_suffix(line.size());
    const size_t own = indent_of(line);
    const size_t colon = line.find(':');
    if (own >= indent || colon == std::string_view::npos || line[own] == '#') continue;
    if (has_text(line, ",")) return false;  // Its first key need not be the parent.
    if (contains(kPublicTrees, unquoted(line.substr(own, colon - own)))) return true;
    indent = own;
  }
  return false;
}

constexpr auto kSecretKeys =
    std::to_array({"pass", "pwd", "secret", "token", "key", "cred", "value:"});

/// Whether it may well be a tool's or a chart's own word, or a path.
bool is_ordinary(std::string_view text) {
  return text.substr(1).find_first_not_of("abcdefghijklmnopqrstuvwxyz./ ") ==
         std::string_view::npos;
}

/// The runs of letters and digits. The letter of an escape such as `\n` belongs to none.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t begin = 0; begin < text.size();) {
    const auto* end = std::find_if(text.begin() + begin, text.end(),
                                   [](unsigned char c) { return std::isalnum(c) == 0; });
    words.emplace_back(text.begin() + begin, end);
    begin += words.back().size() + (end != text.end() && *end == '\\' ? 2 : 1);
  }
  return words;
}

class LineScanner {
 public:
  LineScanner(std::string_view text, size_t begin, size_t end)
      : text_(text.substr(0, end)), begin_(begin), at_(begin) {}

  std::vector<PrivateValue> scan() && {
    while (at_ < text_.size()) step();
    return std::move(found_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  bool is_blank(size_t at) const {
    return at >= text_.size() || has_text(" \t\r\n", text_.substr(at, 1));
  }

  void step() {
    const char next = text_[at_];
    if (is_blank(at_) || (next == '-' && is_blank(at_ + 1))) {
      ++at_;
    } else if (rest().starts_with("{{") && has_text(rest(), "}}")) {
      at_ = text_.find("}}", at_) + 2;  // A template's action.
    } else if (next == '#') {
      found_.push_back(
          {at_, at_ + 1 + (is_blank(at_ + 1) ? 1 : 0), text_.find_last_not_of("\r\n") + 1});
      if (found_.back().begin >= found_.back().end) found_.pop_back();
      at_ = text_.size();
    } else if (has_text("{[,]}", rest().substr(0, 1))) {
      if (next == '{' || next == '[') parents_.push_back(key_);
      if ((next == '}' || next == ']') && !parents_.empty()) parents_.pop_back();
      key_ = {};
      ++at_;
    } else {
      read_token();
    }
  }

  size_t end_of_quoted() const {
    size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != text_[at_])
      end += text_[at_] == '"' && text_[end] == '\\' ? 2U : 1U;
    return std::min(end + 1, text_.size());
  }

  size_t end_of_plain() const {
    size_t end = at_ + 1;
    for (; end < text_.size(); ++end) {
      const bool ends_key = key_.empty() && text_[end] == ':' && is_blank(end + 1);
      if (ends_key || text_[end] == ',' || (text_[end] == '#' && is_blank(end - 1)) ||
          (!parents_.empty() && (text_[end] == ']' || text_[end] == '}')))
        break;
    }
    while (is_blank(end - 1)) --end;
    return end;
  }

  void read_token() {
    const bool is_quoted = text_[at_] == '"' || text_[at_] == '\'';
    size_t end = is_quoted ? end_of_quoted() : end_of_plain();
    bool is_key = key_.empty() && text_.substr(end).starts_with(':');
    // On a broken line, the first word may lack its colon, or the space after that.
    if (const size_t word =
            rest().find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        !is_key && is_first_ && word > 0 && word < end - at_ &&
        has_text(" :", rest().substr(word, 1))) {
      end = at_ + word;
      is_key = true;
    }
    const std::string_view token = text_.substr(at_, end - at_);
    if (is_key) {
      key_ = token;
    } else if (!is_public(token)) {
      found_.push_back(
          {key_.empty() ? at_ : static_cast<size_t>(key_.data() - text_.data()), at_, end});
    }
    at_ = end + (is_key ? 1 : 0);
    is_first_ = false;
  }

  bool is_public(std::string_view value) {
    const auto is_tree = [](std::string_view key) { return contains(kPublicTrees, unquoted(key)); };
    if (says_nothing(value) || is_tree(key_) || contains(kPublicKeys, unquoted(key_)) ||
        std::ranges::any_of(parents_, is_tree))
      return true;
    if (!is_in_public_tree_) is_in_public_tree_ = lies_in_public_tree(text_, begin_);
    return *is_in_public_tree_;
  }

  std::string_view text_;
  size_t begin_;
  size_t at_;
  bool is_first_ = true;
  std::string_view key_;
  std::vector<std::string_view> parents_;  ///< The keys of the brackets that are open.
  std::optional<bool> is_in_public_tree_;
  std::vector<PrivateValue> found_;
};

}  // namespace

std::vector<PrivateValue> private_values(std::string_view text, size_t begin, size_t end) {
  return LineScanner(text, begin, end).scan();
}

std::string redacted(std::string_view text, size_t begin, size_t end,
                     const std::vector<PrivateValue>& values) {
  std::string shown;
  for (const PrivateValue& value : values) {
    if (value.end <= begin || value.begin >= end || value.begin == value.end) continue;
    shown += text.substr(begin, std::max(value.begin, begin) - begin);
    shown += "...";
    begin = std::min(value.end, end);
  }
  return shown.append(text.substr(begin, end - begin));
}

bool is_compound(std::string_view scalar) {
  return scalar.find_first_of(" \\,;") != std::string_view::npos;
}

std::string without_values_of(std::string_view file_text, std::string message) {
  // Go's YAML reader quotes so much of a long scalar.
  constexpr size_t kQuotedByGo = 7;
  constexpr size_t kShortest = 4;
  for (const std::string_view line : split(file_text, "\n")) {
    const auto begin = static_cast<size_t>(line.data() - file_text.data());
    for (const PrivateValue& one : private_values(file_text, begin, begin + line.size())) {
      std::string_view value = unquoted(file_text.substr(one.begin, one.end - one.begin));
      if (file_text[one.key] == '#' || value.starts_with("./")) continue;
      std::string key = lowercase(file_text.substr(one.key, one.begin - one.key));
      // A generator's literal, a line of an env file and a `--set` are `KEY=VALUE`.
      const size_t equals = value.find('=');
      const bool is_literal = key.empty() && equals < value.size() - 2;
      if (is_literal) {
        key = lowercase(value.substr(0, equals));
        value.remove_prefix(equals + 1);
      }
      const bool is_secret = is_literal || std::ranges::any_of(kSecretKeys, [&](const char* word) {
                               return has_text(key, word);
                             });
      // A template may quote, escape or cut the value, so its words go too.
      std::vector<std::string_view> parts = words_of(value);
      parts.insert(parts.begin(), value);
      for (const std::string_view part : parts) {
        if (part.size() < kShortest || (is_ordinary(part) && (!is_secret || has_text(key, part))))
          continue;
        message = replace_all(message, part, "...");
        message = replace_all(message, fmt::format("`{}...", part.substr(0, kQuotedByGo)), "`...");
      }
    }
  }
  return message;
}

}  // namespace schedlint::read
