#pragma once

#include <boost/asio/buffer.hpp>
#include <boost/asio/error.hpp>

#include "net/stream.h"

namespace schedlint::net {

/// A Stream as Asio and Beast want one. Failures pass through them as exceptions.
class SyncStream {
 public:
  explicit SyncStream(Stream& stream) : stream_(&stream) {}

  template <typename Buffers>
  size_t read_some(const Buffers& buffers, boost::system::error_code& error) {
    const boost::asio::mutable_buffer first = *boost::asio::buffer_sequence_begin(buffers);
    const size_t got = stream_->read_some({static_cast<char*>(first.data()), first.size()});
    error = got == 0 ? boost::asio::error::make_error_code(boost::asio::error::eof)
                     : boost::system::error_code();
    return got;
  }

  /// Gathers the buffers, so that a message goes out in one piece.
  template <typename Buffers>
  size_t write_some(const Buffers& buffers, boost::system::error_code& error) {
    std::string bytes(boost::asio::buffer_size(buffers), '\0');
    boost::asio::buffer_copy(boost::asio::buffer(bytes), buffers);
    stream_->write(bytes);
    error = {};
    return bytes.size();
  }

  // Beast asks that these exist, and calls only the forms above.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  size_t write_some(const Buffers& buffers);

 private:
  Stream* stream_;
};

}  // namespace schedlint::net
