#pragma once

// The settings of an evaluation by name. Flags, Python keywords, pipeline files and requests to the
// service all set them through this table, so they accept and refuse the same values. Paths are not
// in it, since they mean something only on one machine.

#include <functional>
#include <string>
#include <vector>

#include "judge/settings.hpp"

namespace kb {

struct Option {
  /// As in "eval_seed". The flag is "--eval-seed".
  std::string name;
  std::string help;
  /// What help shows for the value, as in "N" or "on|off". Empty for a switch.
  std::string placeholder;
  /// Each value is added to the earlier ones.
  bool is_list = false;
  /// Throws InputError, whose message begins with `label`. A switch takes "true" or "false".
  std::function<void(Settings&, const std::string& text, const std::string& label)> set;
  /// Null where nothing is chosen.
  std::function<Json(const Settings&)> get;
};

const std::vector<Option>& all_options();

/// Throws InputError, with the nearest names.
const Option& find_option(std::string_view name);

/// Takes an object of scalars by option name, or of arrays for lists. Null changes nothing, and a
/// list replaces the earlier one. Throws InputError.
void apply_options(Settings& settings, const Json& options);

/// What apply_options() needs to make the same settings on another machine.
Json options_of(const Settings& settings);

}  // namespace kb
