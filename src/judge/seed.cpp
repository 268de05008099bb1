#include "judge/seed.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

constexpr size_t key_characters = 64;

void create_key(const fs::path& key_file) {
  fs::create_directories(key_file.parent_path());
  const TemporaryDirectory drafts(key_file.parent_path());
  const fs::path draft = drafts.path() / "key";
  write_file(draft, [&](int fd) {
    const std::string text = fresh_key().hex() + "\n";
    write_all(fd, std::as_bytes(std::span(text)));
    if (fsync(fd) != 0) throw_errno("cannot write");
  });
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  // Unlike a rename, a link never replaces the key that another run has just made.
  if (link(draft.c_str(), key_file.c_str()) != 0 && errno != EEXIST) {
    throw_errno("cannot create " + key_file.string());
  }
}

}  // namespace

Digest fresh_key() {
  std::string bytes(32, '\0');
  if (getrandom(bytes.data(), bytes.size(), 0) < 0) throw_errno("cannot draw a random key");
  return Digest().add(bytes);
}

Digest input_key(std::optional<int64_t> seed, const fs::path& key_file) {
  if (seed) return *seed == -1 ? fresh_key() : Digest().add("public").add(*seed);
  try {
    if (!fs::exists(key_file)) create_key(key_file);
  } catch (const std::system_error& error) {
    throw CaseError(
        Fault::harness,
        "{}: cannot make the secret key: {}; set XDG_STATE_HOME to a writable directory, or pass "
        "--eval-seed -1",
        key_file.string(), error.code().message());
  }
  const std::string key(trim(read_file(key_file)));
  if (key.size() != key_characters) {
    throw InputError("{}: the secret key is damaged; delete it to have a new one made",
                     key_file.string());
  }
  return Digest().add("secret").add(key);
}

std::string fingerprint(Digest key) { return key.add("fingerprint").hex().substr(0, 12); }

}  // namespace kb
