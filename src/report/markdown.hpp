#pragma once

#include <string>

#include "report/view.hpp"

namespace kb {

std::string markdown_page(const ReportView& view);

}  // namespace kb
