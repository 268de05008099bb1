#include "base/error.hpp"

#include <cerrno>
#include <string>
#include <system_error>

namespace kb {

void throw_errno(std::string_view action) {
  const int code = errno;
  throw std::system_error(code, std::generic_category(), std::string(action));
}

}  // namespace kb
