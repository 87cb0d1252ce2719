#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <utility>

namespace schedlint {

/// A value whose copies share it until one is edited. It has the size of a pointer, and the empty
/// value takes no memory beyond that.
template <typename T>
class CopyOnWrite {
 public:
  CopyOnWrite() = default;
  explicit CopyOnWrite(T value) : box_(new Box(std::move(value))) {}

  const T& operator*() const { return box_ ? box_->value : kEmpty; }
  const T* operator->() const { return &**this; }
  /// The reference must not be used once this has been copied.
  T& edit() {
    if (use_count() != 1) box_ = new Box(**this);
    return box_->value;
  }
  size_t use_count() const { return box_ ? box_->use_count() : 0; }

  bool operator==(const CopyOnWrite& other) const { return box_ == other.box_ || **this == *other; }

 private:
  struct Box : boost::intrusive_ref_counter<Box> {
    explicit Box(T initial) : value(std::move(initial)) {}
    T value;
  };

  static inline const T kEmpty{};

  boost::intrusive_ptr<Box> box_;
};

}  // namespace schedlint
