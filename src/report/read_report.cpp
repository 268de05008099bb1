#include "base/error.hpp"
#include "report/escape.hpp"
#include "report/field.hpp"
#include "report/report.hpp"
#include "report/view.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// Reports nest nine deep, and copying a JSON value recurses.
constexpr size_t max_report_depth = 64;
/// Keys keep their order, so each new one is compared with all before it.
constexpr size_t max_report_keys = 10'000;

/// The length of the string that `text` begins with, or of all of `text` if it never ends.
size_t string_length(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

size_t non_finite_length(std::string_view text) {
  for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(word)) return word.size();
  }
  return 0;
}

/// Turns the non-finite numbers that Python writes into null, and refuses what would exhaust the
/// parser. Every other error is left for the parser to describe. It is slow even on indentation,
/// which is half of a report, so that goes too.
std::string strict_and_bounded(std::string_view text) {
  std::string strict;
  strict.reserve(text.size());
  std::vector<size_t> keys_by_depth{0};
  size_t unwritten = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto replace = [&](size_t length, std::string_view other) {
      strict.append(text.substr(unwritten, at - unwritten)).append(other);
      unwritten = at + length;
      at = unwritten - 1;
    };
    switch (text[at]) {
      case '"': at += string_length(text.substr(at)) - 1; break;
      case '\n':
        replace(std::min(text.find_first_not_of(' ', at + 1), text.size()) - at, "\n");
        break;
      case 'N':
      case 'I':
      case '-':
        if (const size_t length = non_finite_length(text.substr(at))) replace(length, "null");
        break;
      case '{':
      case '[':
        if (keys_by_depth.size() > max_report_depth) throw InputError("it nests too deeply");
        keys_by_depth.push_back(0);
        break;
      case '}':
      case ']':
        if (keys_by_depth.size() > 1) keys_by_depth.pop_back();
        break;
      case ':':
        if (++keys_by_depth.back() > max_report_keys)
          throw InputError("an object has too many keys");
        break;
      default: break;
    }
  }
  strict.append(text.substr(unwritten));
  return strict;
}

Json parse_report(const fs::path& file) {
  const std::string text = strict_and_bounded(read_file(file));
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // The library's messages begin with an id in brackets, and may quote a token of any length.
    const std::string_view message = error.what();
    throw InputError("it is not valid JSON: {}",
                     printable(shortened(message.substr(message.find("] ") + 2), 200)));
  }
}

void check_report(const Json& report) {
  if (!report.is_object()) throw InputError("it is not a report: the top level is no object");
  const Field root(report);
  const int64_t version = root["format_version"].integer().value_or(report_format_version);
  if (version < 1) root["format_version"].reject("1 or more");
  if (version > report_format_version) {
    throw InputError("its format version is {}, and this kernel-bench reads up to {}; upgrade it",
                     version, report_format_version);
  }
  for (const char* key : {"operators", "total_operators", "total_cases"}) {
    if (!root[key].present()) throw InputError("it is not a report: '{}' is missing", key);
  }
  view_of(report);
}

}  // namespace

Json read_report(const fs::path& file) {
  try {
    Json report = parse_report(file);
    check_report(report);
    return report;
  } catch (const std::system_error& error) {
    throw InputError("{}", error.what());
  } catch (const InputError& error) {
    throw InputError("cannot use {}: {}", file.string(), error.what());
  }
}

}  // namespace kb
