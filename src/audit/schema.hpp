#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace kb {

/// A signature in PyTorch's notation, as in "top_k(Tensor x, int k=1) -> (Tensor y, Tensor idx)".
struct Schema {
  struct Item {
    bool is_tensor = false;
    /// Empty for a result without a name.
    std::string name;
    std::optional<Json> default_value;
  };

  std::vector<Item> parameters;
  std::vector<Item> results;
};

/// Throws InputError with the cause alone.
Schema parse_schema(std::string_view text);

}  // namespace kb
