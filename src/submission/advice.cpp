#include "submission/advice.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "submission/diagnostics.hpp"

namespace kb {
namespace {

struct UsualMistake {
  std::string_view sign;
  std::string_view fix;
};

constexpr std::string_view keyword_fix =
    "arguments are passed by keyword, under the names in the task's schema. `kernel-bench "
    "check-submission` lists all that do not fit";

constexpr auto usual_mistakes = std::to_array<UsualMistake>({
    {"undefined symbol: ",
     "it is declared but not defined. Check that its source file is compiled, that the definition "
     "has the same namespace and parameters, and that its library is linked"},
    {"'_OpNamespace' 'cann_bench' object has no attribute",
     "register the operator with a def() in TORCH_LIBRARY(cann_bench, ...), and load that library "
     "when cann_bench is imported"},
    {"Could not run 'cann_bench::",
     "give the operator an impl() for this device in TORCH_LIBRARY_IMPL(cann_bench, ...)"},
    {"got an unexpected keyword argument", keyword_fix},
    {"required positional argument", keyword_fix},
    {"is missing value for argument", keyword_fix},
    {"No module named 'cann_bench.", "the wheel lacks that module; check the packages in setup.py"},
    {"No module named ",
     "the wheel's dependencies are not installed. Install them into the environment that runs "
     "kernel-bench"},
    {"was killed by SIGSEGV",
     "look for an access out of bounds. `kernel-bench repro` makes a script that a debugger can "
     "run"},
    {" timed out",
     "look for an endless loop or a deadlock, or raise --timeout-per-operator or --build-timeout"},
});

/// A frame of a traceback is a line that names its file, and any that are indented further.
std::string without_foreign_frames(std::string_view text) {
  std::string kept;
  bool is_foreign = false;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with("    ")) {
      is_foreign = line.starts_with("  File \"/") || line.starts_with("  File \"<frozen");
    }
    if (!is_foreign && !line.starts_with("Extension modules: ")) kept.append(line).append("\n");
  }
  return kept;
}

}  // namespace

std::string advise(std::string_view message, const fs::path& site) {
  // PyTorch goes on to guess at causes within Facebook, and lists every back end.
  message = message.substr(0, message.find(" This could be because the operator doesn't exist"));
  // Without a site, the installed package's frames cannot be told from the others.
  const std::string text = site.empty()
                               ? std::string(message)
                               : without_foreign_frames(with_relative_paths(message, site));
  const size_t end = std::min(text.find('\n'), text.size());
  std::string headline = text.substr(0, end);
  const auto mistake = std::ranges::find_if(usual_mistakes, [&](const UsualMistake& it) {
    return headline.find(it.sign) != std::string::npos;
  });
  if (mistake != usual_mistakes.end()) headline.append("\nFix: ").append(mistake->fix).append(".");
  return std::string(trim(headline + text.substr(end)));
}

}  // namespace kb
