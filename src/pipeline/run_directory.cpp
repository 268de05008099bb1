#include "pipeline/run_directory.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

#include "base/error.hpp"
#include "pipeline/usage.hpp"

namespace kb {
namespace {

Descriptor open_for_locking(const fs::path& directory) {
  return {open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC),
          "cannot open " + directory.string()};
}

}  // namespace

fs::path RunDirectory::round(const std::string& task, int sample, int round) const {
  return path_ / "tasks" / task / fmt::format("sample-{}/round-{}", sample, round);
}

fs::path RunDirectory::stall_file(const std::string& task, int sample) const {
  return round(task, sample, 0).parent_path() / "stalled.txt";
}

std::string RunDirectory::resume_command() const {
  std::string word = "'";
  for (const char letter : path_.native())
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return "kernel-bench pipeline resume " + word + "'";
}

void RunDirectory::create() {
  std::error_code failure;
  fs::create_directories(path_, failure);
  if (failure) throw InputError("cannot create {}: {}", path_.string(), failure.message());
  lock();
  if (fs::exists(path_ / "run.json")) {
    throw InputError("{} holds a run; go on with `{}`", path_.string(), resume_command());
  }
  if (!fs::is_empty(path_)) throw InputError("{} is not empty", path_.string());
  // Its reports hold expected values and hidden cases.
  fs::permissions(path_, fs::perms::owner_all);
  write_file(path_ / ".gitignore", "*\n");
}

void RunDirectory::lock() {
  lock_ = open_for_locking(path_);
  // `status` holds the lock for an instant.
  constexpr int attempts = 20;
  for (int attempt = 1; flock(lock_.get(), LOCK_EX | LOCK_NB) != 0; ++attempt) {
    if (errno != EWOULDBLOCK) throw_errno("cannot lock " + path_.string());
    if (attempt == attempts) throw InputError("another pipeline is running in {}", path_.string());
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
}

bool RunDirectory::is_in_use() const {
  return lock_.get() < 0 && flock(open_for_locking(path_).get(), LOCK_SH | LOCK_NB) != 0;
}

Json RunDirectory::read_manifest() const {
  const fs::path file = path_ / "run.json";
  if (!fs::is_regular_file(file)) {
    throw InputError("{} is not the directory of a pipeline run: it has no run.json",
                     path_.string());
  }
  Json manifest = read_stored_json(file);
  if (const Json& version = member_or_null(manifest, "format_version");
      version != pipeline_format_version) {
    throw InputError("{}: its format_version is {}, and this kernel-bench reads {}", file.string(),
                     to_text(version), pipeline_format_version);
  }
  return manifest;
}

void RunDirectory::write_manifest(const Json& manifest) const {
  write_durably(path_ / "run.json", to_text(manifest, 2) + "\n");
}

void write_durably(const fs::path& file, std::string_view content) {
  write_file(file, [&](int fd) {
    write_all(fd, std::as_bytes(std::span(content)));
    if (fdatasync(fd) != 0) throw_errno("cannot write");
  });
}

Json read_stored_json(const fs::path& file) {
  Json json = parse_foreign_json(read_file(file));
  if (!json.is_object()) throw InputError("{} is damaged", file.string());
  return json;
}

}  // namespace kb
