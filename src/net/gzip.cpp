#include "net/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

#include "net/stream.h"

namespace schedlint::net {

std::string gunzip(std::string_view packed, size_t most) {
  constexpr int kGzipWindow = MAX_WBITS + 16;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  int status = inflateInit2(&stream, kGzipWindow);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::string text;
  std::array<char, size_t{1} << 14U> chunk{};
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    text.append(chunk.data(), chunk.size() - stream.avail_out);
    if (text.size() > most) throw Error("the compressed answer is too large");
  }
  if (status != Z_STREAM_END) throw Error("the compressed answer is damaged");
  return text;
}

}  // namespace schedlint::net
