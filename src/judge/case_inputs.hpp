#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "judge/reference.hpp"
#include "judge/task_inputs.hpp"

namespace kb {

/// Inputs that can be drawn again in another run, so that their truth can be cached.
struct KnownInputs {
  Arguments arguments;
  /// Covers their values.
  Digest identity;
  /// For the global generators while a golden or a hook runs.
  uint64_t seed = 0;
};

/// The sets of inputs for the calls of one case. What `get_input` returns is put on the stack.
class CaseInputs {
 public:
  enum class Ranges { as_given, constants_replaced };

  CaseInputs(Workbench& workbench, Reference& reference, const TaskSpec& task, const CaseSpec& spec,
             Ranges ranges);

  /// Whether the largest input is the same in every draw, so that a result could be replayed.
  bool is_constant() const;

  /// The same for the same key, case and `variant`.
  KnownInputs known(int64_t variant);

  /// Values that were never drawn before. `known` is what known() gave last.
  Arguments fresh(const KnownInputs& known);

  /// The parameters whose values fresh() did not change.
  std::vector<std::string> repeated() const { return {repeated_.begin(), repeated_.end()}; }

  /// Covers the recipes and attrs, but no values.
  const Digest& description() const { return description_; }

 private:
  std::vector<InputTensor> draw(const Digest& key) const;
  Arguments bind(std::vector<InputTensor> drawn, uint64_t seed, bool examine_hook);
  void find_passed_through(const std::vector<InputTensor>& drawn,
                           const std::vector<TensorView>& returned);
  void note_repeats(const Arguments& known, const Arguments& fresh);

  Workbench& workbench_;
  Reference& reference_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  Digest key_;
  std::vector<TensorRecipe> recipes_;
  Digest description_;
  /// Where a costly `get_input` returned a drawn tensor unchanged: its position there, and among
  /// the drawn ones. If there is any, the hook runs for known inputs only.
  std::map<size_t, size_t> passed_through_;
  std::set<std::string> repeated_;
  /// Set for a model, which has no recipes.
  std::unique_ptr<TaskInputs> own_;
};

}  // namespace kb
