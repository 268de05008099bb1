#include "cli/progress.hpp"

#include <unistd.h>

#include <cstdlib>

#include "report/escape.hpp"

namespace kb {
namespace {

constexpr size_t bar_cells = 24;
constexpr const char* erase_line = "\r\x1b[K";

std::string outcome_text(const CaseRecord& record) {
  const auto headline = [](const Failure& failure) { return split(failure.message, '\n').front(); };
  if (record.failure) {
    return fmt::format("{}  {}", record.failure->fault == Fault::candidate ? "FAILED" : "LOST",
                       headline(*record.failure));
  }
  if (record.timing_failure)
    return fmt::format("passed, untimed  {}", headline(*record.timing_failure));
  return record.timing ? fmt::format("passed  {:.1f} us", record.timing->elapsed_us) : "passed";
}

}  // namespace

bool is_terminal(int fd) {
  const char* kind = std::getenv("TERM");
  return isatty(fd) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

ConsoleProgress::ConsoleProgress(bool verbose)
    : has_bar_(is_terminal(STDERR_FILENO)), verbose_(verbose) {}

ConsoleProgress::~ConsoleProgress() {
  if (has_bar_) std::fputs(erase_line, stderr);
}

void ConsoleProgress::note(std::string_view text) { show(text); }

void ConsoleProgress::planned(size_t cases) {
  planned_ = cases;
  watch_ = {};
  show("");
}

void ConsoleProgress::finished(const CaseRecord& record) {
  ++finished_;
  if (record.failure) ++failed_;
  const bool worth_a_line = !has_bar_ || verbose_ || record.failure || record.timing_failure;
  show(worth_a_line
           ? fmt::format("[{}/{}] {}  {}", finished_, planned_, record.id, outcome_text(record))
           : "");
}

// A closed pipe must not end the run, so nothing here throws on a failed write.
void ConsoleProgress::show(std::string_view line) const {
  std::string text = has_bar_ ? erase_line : "";
  if (!line.empty()) text += printable(line) + "\n";
  if (has_bar_ && planned_ > 0) text += bar();
  std::fputs(text.c_str(), stderr);
}

std::string ConsoleProgress::bar() const {
  const size_t filled = bar_cells * finished_ / planned_;
  return fmt::format("[{:#<{}}{:.<{}}] {}/{} cases, {} failed, {:.0f} s", "", filled, "",
                     bar_cells - filled, finished_, planned_, failed_, watch_.seconds());
}

}  // namespace kb
