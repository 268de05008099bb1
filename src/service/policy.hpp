#pragma once

// Which options a client may set. Every other one is the operator's, also one that is added later.

#include "judge/settings.hpp"

namespace kb {

const std::vector<std::string>& client_option_names();

/// The operator's settings with a client's options laid over them. An option that a client may not
/// set is still accepted with the value that it has anyway. Throws InputError for a bad name or
/// value, and RequestRefused for one that is not the client's to choose.
Settings settings_for_client(const Settings& server, const Json& options,
                             const Registries& registries);

/// Whether they differ in nothing but labels. Only such a run goes on the boards.
bool judges_alike(const Settings& server, const Settings& job);

}  // namespace kb
