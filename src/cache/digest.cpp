#include "cache/digest.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/sha.h>
#include <unistd.h>
#include <xxhash.h>

#include <cstring>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace kb {
namespace {

std::string sha256(std::string_view text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

}  // namespace

Digest& Digest::add(std::string_view field) {
  state_ = sha256(state_ + sha256(field));
  return *this;
}

Digest& Digest::add_file(const fs::path& file) {
  const std::string action = "cannot read " + file.string();
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC), action);
  std::string block(64 << 10, '\0');
  for (;;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(input.get(), block.data(), block.size()));
    if (count < 0) throw_errno(action);
    // The empty last block marks the end of the file.
    add(std::string_view(block).substr(0, static_cast<size_t>(count)));
    if (count == 0) return *this;
  }
}

uint64_t Digest::word(size_t position) const {
  uint64_t word = 0;
  for (const char byte : state_.substr(position * sizeof word, sizeof word)) {
    word = word << 8 | static_cast<unsigned char>(byte);
  }
  return word;
}

std::string Digest::hex() const {
  return fmt::format("{:016x}{:016x}{:016x}{:016x}", word(0), word(1), word(2), word(3));
}

Digest Digest::from_hex(std::string_view hex) {
  Digest digest;
  for (size_t i = 0; i < hex.size(); i += 2) {
    digest.state_ += static_cast<char>(std::stoi(std::string(hex.substr(i, 2)), nullptr, 16));
  }
  return digest;
}

uint64_t checksum(std::span<const std::byte> bytes,
                  const std::function<void(size_t, size_t)>& fill) {
  std::vector<uint64_t> pieces(bytes.size() / checksum_piece_bytes + 1);
  parallel_for(bytes.size(), checksum_piece_bytes, [&](size_t begin, size_t end) {
    if (fill) fill(begin, end);
    pieces[begin / checksum_piece_bytes] = XXH3_64bits(bytes.data() + begin, end - begin);
  });
  return XXH3_64bits(pieces.data(), pieces.size() * sizeof(uint64_t));
}

}  // namespace kb
