#include "plugin/native.hpp"

namespace kb {

void load_native_plugin(const fs::path&, Registries&) { throw InputError("not built yet"); }

}  // namespace kb
