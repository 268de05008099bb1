#include "process/sandbox.hpp"

#include "base/error.hpp"
#include "process/jail.hpp"

namespace kb {

std::string_view name_of(Sandbox sandbox) {
  switch (sandbox) {
    case Sandbox::off: return "off";
    case Sandbox::namespaces: return "namespaces";
    case Sandbox::landlock: return "landlock";
  }
  throw std::logic_error("unknown sandbox");
}

Sandbox pick_sandbox() { return Sandbox::off; }

std::unique_ptr<Jail> make_jail(const Confinement& /*confinement*/) {
  return std::make_unique<Jail>();
}

}  // namespace kb
