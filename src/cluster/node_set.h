#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace schedlint {

using NodeId = uint32_t;

/// A bitset of nodes. It grows as needed, so that adding a node touches no other set.
class NodeSet {
 public:
  class Iterator {
   public:
    Iterator(const std::vector<uint64_t>& words, size_t word) : words_(&words), word_(word) {
      load();
    }
    NodeId operator*() const {
      return static_cast<NodeId>(word_ * kBits) + static_cast<NodeId>(std::countr_zero(bits_));
    }
    void operator++() {
      bits_ &= bits_ - 1;
      if (bits_ != 0) return;
      ++word_;
      load();
    }
    bool operator==(const Iterator& other) const { return word_ == other.word_; }

   private:
    void load() {
      while (word_ < words_->size() && (*words_)[word_] == 0) ++word_;
      bits_ = word_ < words_->size() ? (*words_)[word_] : 0;
    }

    const std::vector<uint64_t>* words_;
    size_t word_;
    uint64_t bits_ = 0;
  };

  static NodeSet of(NodeId node) {
    NodeSet set;
    set.insert(node);
    return set;
  }

  bool contains(NodeId node) const {
    return node / kBits < words_.size() && (words_[node / kBits] & bit(node)) != 0;
  }
  void insert(NodeId node) {
    if (node / kBits >= words_.size()) words_.resize(node / kBits + 1);
    words_[node / kBits] |= bit(node);
  }
  /// Safe on the node that an iteration is at.
  void erase(NodeId node) {
    if (node / kBits < words_.size()) words_[node / kBits] &= ~bit(node);
  }
  template <typename Predicate>
  void keep_if(Predicate keep) {
    for (size_t at = 0; at < words_.size(); ++at) {
      uint64_t dropped = 0;
      for (uint64_t left = words_[at]; left != 0; left &= left - 1) {
        const auto place = static_cast<NodeId>(std::countr_zero(left));
        dropped |= uint64_t{!keep(static_cast<NodeId>(at * kBits) + place)} << place;
      }
      words_[at] &= ~dropped;
    }
  }
  template <typename Predicate>
  NodeSet where(Predicate keep) const {
    NodeSet kept = *this;
    kept.keep_if(keep);
    return kept;
  }

  /// The nodes from `first` on, and below `limit`.
  NodeSet between(NodeId first, NodeId limit) const {
    NodeSet part;
    part.words_.resize(std::min(words_.size(), (limit + kBits - 1) / kBits));
    for (size_t at = first / kBits; at < part.words_.size(); ++at) part.words_[at] = words_[at];
    if (first / kBits < part.words_.size()) part.words_[first / kBits] &= ~(bit(first) - 1);
    if (limit / kBits < part.words_.size()) part.words_[limit / kBits] &= bit(limit) - 1;
    return part;
  }

  std::vector<NodeId> ids() const {
    std::vector<NodeId> list(static_cast<size_t>(count()));
    auto next = list.begin();
    for (size_t at = 0; at < words_.size(); ++at) {
      for (uint64_t left = words_[at]; left != 0; left &= left - 1)
        *next++ = static_cast<NodeId>(at * kBits) + static_cast<NodeId>(std::countr_zero(left));
    }
    return list;
  }

  bool empty() const { return begin() == end(); }
  bool meets(const NodeSet& other) const {
    const size_t shared = std::min(words_.size(), other.words_.size());
    for (size_t at = 0; at < shared; ++at) {
      if ((words_[at] & other.words_[at]) != 0) return true;
    }
    return false;
  }
  int64_t count() const {
    int64_t total = 0;
    for (const uint64_t word : words_) total += std::popcount(word);
    return total;
  }
  Iterator begin() const { return {words_, 0}; }
  Iterator end() const { return {words_, words_.size()}; }

  NodeSet& operator&=(const NodeSet& other) {
    words_.resize(std::min(words_.size(), other.words_.size()));
    for (size_t at = 0; at < words_.size(); ++at) words_[at] &= other.words_[at];
    return *this;
  }
  NodeSet& operator|=(const NodeSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    for (size_t at = 0; at < other.words_.size(); ++at) words_[at] |= other.words_[at];
    return *this;
  }
  NodeSet& operator-=(const NodeSet& other) {
    const size_t shared = std::min(words_.size(), other.words_.size());
    for (size_t at = 0; at < shared; ++at) words_[at] &= ~other.words_[at];
    return *this;
  }
  friend NodeSet operator&(NodeSet left, const NodeSet& right) { return std::move(left &= right); }
  friend NodeSet operator|(NodeSet left, const NodeSet& right) { return std::move(left |= right); }
  friend NodeSet operator-(NodeSet left, const NodeSet& right) { return std::move(left -= right); }

 private:
  static constexpr size_t kBits = 64;
  static uint64_t bit(NodeId node) { return uint64_t{1} << (node % kBits); }

  std::vector<uint64_t> words_;
};

}  // namespace schedlint
