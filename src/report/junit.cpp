#include "report/report.hpp"

namespace kb {

std::string render_junit(const Json& /*report*/) { return {}; }

}  // namespace kb
