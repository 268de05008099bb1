// libFuzzer targets for what a submission controls. They share one program, which is quicker to
// compile than three; the variable FUZZ_TARGET picks one. Any exception but a refusal is a finding.

#include <cstdlib>
#include <map>

#include "base/failure.hpp"
#include "judge/outputs.hpp"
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

auto chosen_target() {
  const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"reply", fuzz_reply}, {"wheel", fuzz_wheel}, {"log", fuzz_log}};
  const char* name = std::getenv("FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "FUZZ_TARGET is reply, wheel or log");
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
