#include "report/description.hpp"

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/field.hpp"
#include "report/wording.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

std::string_view body_of(std::string_view page) {
  const std::string lower = to_lower(page);
  const size_t tag_end = lower.find('>', lower.find("<body"));
  if (tag_end == std::string::npos) return page;
  const size_t end = std::min(lower.find("</body", tag_end), page.size());
  return page.substr(tag_end + 1, end - tag_end - 1);
}

std::string placeholder_value(std::string_view key, const Json& report) {
  const Json* value = &report;
  for (const std::string_view part : split(key, '.')) {
    const auto found = value->find(std::string(part));
    if (found == value->end()) {
      throw InputError("the report has no '{}'", printable(shortened(key, 80)));
    }
    value = &*found;
  }
  if (value->is_structured()) throw InputError("'{}' is not a single value", printable(key));
  if (value->is_null()) return std::string(no_figure);
  return value->is_number_float() ? fixed_text(Field(*value).number(), 2) : Field(*value).scalar();
}

}  // namespace

std::string fill_description(const fs::path& file, const Json& report) {
  const std::string page = read_document(file);
  std::string html;
  std::string_view rest = body_of(page);
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    html += rest.substr(0, open);
    rest.remove_prefix(open + 2);
    const size_t close = rest.find("}}");
    try {
      if (close == std::string_view::npos) throw InputError("'{{{{' is never closed");
      html += escape_html(placeholder_value(trim(rest.substr(0, close)), report));
    } catch (const InputError& error) {
      const auto line = 1 + std::count(page.c_str(), std::to_address(rest.begin()), '\n');
      throw InputError("{}:{}: {}", file.string(), line, error.what());
    }
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

}  // namespace kb
