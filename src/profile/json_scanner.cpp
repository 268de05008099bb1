#include "profile/json_scanner.hpp"

#include <fmt/format.h>

#include <vector>

#include "base/json.hpp"
#include "profile/timeline.hpp"

namespace kb {
namespace {

constexpr size_t max_scanned_depth = 64;

/// As nlohmann::json_sax.
class JsonScanner {
 public:
  explicit JsonScanner(const JsonVisitor& visitor) : visitor_(visitor) {}

  static bool null() { return true; }
  static bool boolean(bool /*value*/) { return true; }
  static bool binary(const Json::binary_t& /*value*/) { return true; }
  bool number_integer(int64_t value) { return string(std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return string(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return string(text); }

  bool string(const std::string& text) {
    if (visitor_.scalar) visitor_.scalar(keys_, text);
    return true;
  }

  bool key(const std::string& text) {
    keys_.back() = text;
    return true;
  }

  bool start_array(size_t /*size*/) {
    if (keys_.size() == max_scanned_depth) throw BadProfile("it is nested too deeply");
    keys_.emplace_back();
    return true;
  }

  bool end_array() {
    keys_.pop_back();
    return true;
  }

  bool start_object(size_t size) { return start_array(size); }

  bool end_object() {
    keys_.pop_back();
    visitor_.end_of_object(keys_);
    return true;
  }

  static bool parse_error(size_t position, const std::string& /*token*/,
                          const std::exception& /*error*/) {
    throw BadProfile(fmt::format("it is cut short, or no JSON, at byte {}", position));
  }

 private:
  const JsonVisitor& visitor_;
  std::vector<std::string> keys_;
};

}  // namespace

void scan_json(std::string_view text, const JsonVisitor& visitor) {
  JsonScanner scanner(visitor);
  Json::sax_parse(text, &scanner);
}

}  // namespace kb
