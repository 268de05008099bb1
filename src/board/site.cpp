#include "board/site.hpp"

namespace kb {

struct Site::Content {
  SiteOptions options;
};

Json summarize_run(const Json& /*report*/) { return Json::object(); }
Site::Site(SiteOptions options) : content_(std::make_unique<Content>(std::move(options))) {}
Site::~Site() = default;
void Site::add(const std::string& /*id*/, const Json& /*summary*/) {}
std::optional<std::string> Site::page(std::string_view /*name*/) const { return {}; }
std::vector<std::string> Site::page_names() const { return {}; }
std::string Site::message_page(std::string_view /*heading*/, std::string_view /*text*/,
                               bool /*reloads*/) const {
  return {};
}

}  // namespace kb
