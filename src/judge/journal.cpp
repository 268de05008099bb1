#include "judge/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cache/digest.hpp"
#include "judge/full_disk.hpp"
#include "judge/record_codec.hpp"

namespace kb {
namespace {

struct FrameHeader {
  uint64_t length = 0;
  uint64_t checksum = 0;
};

uint64_t frame_checksum(std::string_view bytes) { return Digest().add(bytes).word(0); }

/// The whole frames at the start of `content`.
std::vector<std::string_view> read_frames(std::string_view content) {
  std::vector<std::string_view> frames;
  for (FrameHeader header; content.size() >= sizeof header;) {
    std::memcpy(&header, content.data(), sizeof header);
    const std::string_view bytes = content.substr(sizeof header, header.length);
    if (frame_checksum(bytes) != header.checksum) break;
    frames.push_back(bytes);
    content.remove_prefix(sizeof header + bytes.size());
  }
  return frames;
}

std::vector<fs::path> journals_newest_first(const fs::path& directory) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& item : fs::directory_iterator(directory, absent)) {
    if (item.path().extension() == ".journal") files.push_back(item);
  }
  std::ranges::sort(files, std::greater{});
  return files;
}

/// Until it is locked, another run may remove the file or its directory.
Descriptor create_locked(const fs::path& file) {
  constexpr int most_tries = 10;
  for (int tries = 1;; ++tries) {
    try {
      fs::create_directories(file.parent_path());
      Descriptor created(
          open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600),
          "cannot create " + file.string());
      flock(created.get(), LOCK_EX);
      if (access(file.c_str(), F_OK) != 0) throw_errno("cannot create " + file.string());
      return created;
    } catch (const std::system_error&) {
      if (tries == most_tries) throw;
    }
  }
}

std::vector<std::string> differences(const Json& earlier, const Json& now) {
  std::vector<std::string> names;
  for (const auto& [name, value] : now.items()) {
    if (earlier.value(name, Json()) != value) names.push_back(name);
  }
  return names;
}

}  // namespace

Journal::Journal(const fs::path& directory, const Json& run, bool resume) {
  // As it will be read back: text that is not UTF-8 changes on the way.
  Json header = Json::parse(to_text(run));
  header["format_version"] = journal_format_version;
  if (resume && resume_from(directory, header)) return;

  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  file_ = directory / fmt::format("{}-{}.journal", now.count(), getpid());
  try {
    descriptor_ = create_locked(file_);
    append_frame(to_text(header));
  } catch (const std::system_error& error) {
    problem_ = fmt::format("this run cannot be resumed: {}", error.what());
  }
}

bool Journal::resume_from(const fs::path& directory, const Json& run) {
  std::vector<std::string> changed;
  for (const fs::path& file : journals_newest_first(directory)) {
    const int fd = open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd < 0) continue;
    Descriptor descriptor(fd, "");
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
    // Not by name: a run that has just stored its report removes its journal.
    const std::string content = read_file(fmt::format("/proc/self/fd/{}", fd));
    const std::vector<std::string_view> frames = read_frames(content);
    if (frames.empty()) {
      unlink(file.c_str());
      continue;
    }
    const Json header = Json::parse(frames.front());
    if (header.at("source") != run.at("source")) continue;
    if (const auto names = differences(header, run); !names.empty()) {
      if (changed.empty()) changed = names;
      continue;
    }

    for (const std::string_view frame : std::span(frames).subspan(1)) {
      CaseRecord record = decode_record(frame);
      earlier_[record.id] = record;
    }
    if (ftruncate(fd, frames.back().end() - content.data()) != 0) {
      throw_errno("cannot repair " + file.string());
    }
    is_empty_ = earlier_.empty();
    file_ = file;
    descriptor_ = std::move(descriptor);
    return true;
  }
  if (!changed.empty()) {
    throw InputError(
        "cannot resume: since the earlier run, these have changed: {}. Leave out "
        "--resume to start again",
        join(changed));
  }
  return false;
}

const CaseRecord* Journal::find(const std::string& case_id) const {
  const auto found = earlier_.find(case_id);
  return found == earlier_.end() ? nullptr : &found->second;
}

void Journal::append(const CaseRecord& record) {
  is_empty_ = false;
  append_frame(encode_record(record));
}

bool is_final(const CaseRecord& record) {
  const std::optional<Failure>& failure = record.failure ? record.failure : record.timing_failure;
  return !failure || failure->fault != Fault::harness;
}

bool is_worth_resuming(const RunRecord& run) {
  return !run.built || std::ranges::any_of(run.operators, [](const OperatorRecord& result) {
    return std::ranges::any_of(result.cases, [](const CaseRecord& item) {
      const std::optional<Failure>& lost = item.failure ? item.failure : item.timing_failure;
      return lost && lost->fault == Fault::harness &&
             (lost->type == FailureType::cascade_device || names_full_disk(*lost));
    });
  });
}

void remove_journal(const fs::path& file) {
  unlink(file.c_str());
  rmdir(file.parent_path().c_str());
}

void Journal::append_frame(std::string_view bytes) {
  if (!problem_.empty()) return;
  const FrameHeader header{bytes.size(), frame_checksum(bytes)};
  std::string frame(reinterpret_cast<const char*>(&header), sizeof header);
  frame += bytes;
  try {
    write_all(descriptor_.get(), std::as_bytes(std::span(frame)));
  } catch (const std::system_error& error) {
    problem_ = fmt::format("the journal {} ends early: {}", file_.string(), error.code().message());
  }
}

}  // namespace kb
