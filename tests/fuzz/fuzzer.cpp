// libFuzzer targets for what a submission controls. They share one program, which is quicker to
// compile than many; the variable FUZZ_TARGET picks one. Any exception but a refusal is a finding.

#include <cstdlib>
#include <map>

#include "base/error.hpp"
#include "base/failure.hpp"
#include "judge/outputs.hpp"
#include "profile/ascend_timeline.hpp"
#include "profile/attribution.hpp"
#include "profile/kernel_summary.hpp"
#include "profile/kineto_trace.hpp"
#include "submission/diagnostics.hpp"
#include "submission/wheel.hpp"

namespace kb {
namespace {

void require(bool condition, const char* promise) {
  if (!condition) throw std::logic_error(promise);
}

void fuzz_reply(std::string_view text) {
  try {
    const Json reply = parse_reply(text);
    error_in(reply);
    strings_in(reply, "violations");
    const CallReply result = read_call_reply(reply);
    for (const Leaf& leaf : leaves_of(result.value)) {
      require(!leaf.tensor || *leaf.tensor < result.tensors.size(), "a leaf's tensor exists");
    }
    for (const RemoteTensor& tensor : result.tensors) {
      require(tensor.address + tensor.bytes() >= tensor.address, "a tensor's end is an address");
    }
  } catch (const BadReply&) {  // NOLINT(bugprone-empty-catch)
  }
}

void fuzz_wheel(std::string_view wheel) {
  constexpr uint64_t most_bytes = 1 << 16;
  const TemporaryDirectory outer;
  const fs::path site = outer.path() / "site";
  fs::create_directory(site);
  try {
    install_wheel(wheel, site, most_bytes);
  } catch (const CaseError& error) {
    require(error.failure().fault == Fault::candidate, "a bad wheel is the candidate's fault");
  }
  uint64_t bytes = 0;
  for (const auto& item : fs::recursive_directory_iterator(outer.path())) {
    require(is_within(item.path(), site), "nothing is written outside the site");
    require(!item.is_symlink() && !item.is_other(), "there are only files and directories");
    if (item.is_regular_file()) bytes += item.file_size();
  }
  require(bytes <= most_bytes, "the size limit holds");
}

/// The first line names the operator's directory.
void fuzz_log(std::string_view log) {
  const std::string shown = diagnostics_for(log, log.substr(0, log.find('\n')));
  require(shown.size() <= std::min<size_t>(log.size(), 8000), "diagnostics are a short excerpt");
}

/// A trace_view.json, a NUL and a kernel_details.csv.
void fuzz_profile(std::string_view files) {
  static const TemporaryDirectory directory;
  const size_t split = std::min(files.find('\0'), files.size());
  write_file(directory.path() / "trace_view.json", files.substr(0, split));
  write_file(directory.path() / "kernel_details.csv",
             files.substr(std::min(split + 1, files.size())));
  for (const char* strategy : {"kernel_details", "trace_view"}) {
    try {
      const Timeline timeline =
          read_ascend_timeline(directory.path(), strategy, BuiltInOperators({"Add"}, {}));
      for (const DeviceTask& task : timeline) {
        require(task.step >= 0, "every task has a step");
        require(task.start_ns >= 0 && task.duration_ns >= 0, "no time is negative");
      }
      trace_view_figures({timeline});
      attribute(timeline, {1e3, 1e3});
    } catch (const BadProfile&) {  // NOLINT(bugprone-empty-catch)
    }
  }
}

void fuzz_table(std::string_view text) {
  static const TemporaryDirectory directory;
  write_file(directory.path() / "kernel_details.csv", text);
  try {
    const Json summary = summarise_kernels(directory.path());
    size_t rows = 0;
    for (const Json& kernel : summary["kernels"]) rows += kernel["rows"].get<size_t>();
    require(summary["rows"] == rows, "every row belongs to a kernel");
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

void fuzz_kineto(std::string_view text) {
  try {
    attribute(parse_kineto_trace(text), {1e3, 1e3});
  } catch (const BadProfile&) {  // NOLINT(bugprone-empty-catch)
  }
}

auto chosen_target() {
  const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"reply", fuzz_reply},     {"wheel", fuzz_wheel}, {"log", fuzz_log},
      {"profile", fuzz_profile}, {"table", fuzz_table}, {"kineto", fuzz_kineto}};
  const char* name = std::getenv("FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "FUZZ_TARGET names a target");
  return targets.at(name);
}

}  // namespace
}  // namespace kb

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const auto target = kb::chosen_target();
  target({data, size});
  return 0;
}
