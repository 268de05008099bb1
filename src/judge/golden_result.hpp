#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/outputs.hpp"
#include "judge/workbench.hpp"

namespace kb {

/// One run of a golden, after `get_output`, as it is kept in memory and in the cache.
struct GoldenResult {
  Outputs outputs;
  /// By tensor. If there are any, they stand in for the values, and the tensors have no data.
  std::vector<uint64_t> checksums;
  /// The native golden's, by tensor.
  std::vector<DType> native_dtypes;

  /// These three describe the result before `get_output`.
  std::string raw_layout;
  size_t raw_elements = 0;
  bool in_place = false;

  /// Each tensor holds one value throughout, as when an operator saturates or gives only NaN.
  bool is_uniform = false;

  /// What computing it took; nothing once it is in the cache.
  std::optional<double> unsaved_seconds;
};

/// The dtype and shape of each tensor.
template <typename Tensor>
Json layout_of(const std::vector<Tensor>& tensors) {
  Json layout = Json::array();
  for (const Tensor& tensor : tensors) {
    layout.push_back(Json::array({name_of(tensor.dtype), tensor.shape}));
  }
  return layout;
}

/// Whether there is more than one element, and each tensor holds one value only. Any NaN is the
/// same as any other.
bool is_uniform(const std::vector<TensorView>& tensors);

uint64_t checksum_of(const TensorView& tensor);

/// Puts the values on the stack.
std::optional<GoldenResult> load_result(Workbench& workbench, const Digest& key);

enum class Keep { values, checksums };

/// Does nothing for a result that is cached already, or is quicker to compute than to read.
void store_result(Workbench& workbench, const Digest& key, GoldenResult& result, Keep keep);

}  // namespace kb
