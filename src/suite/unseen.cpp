#include "suite/unseen.hpp"

#include "suite/spec_fields.hpp"
#include "suite/variation.hpp"

namespace kb {
namespace {

constexpr int max_repeated_draws = 200;

/// Attrs and ranges are left out: a kernel that has seen these inputs may well ignore them.
std::string inputs_identity(CaseSpec spec) {
  while (!spec.inputs.empty() && spec.inputs.back().form == InputSpec::Form::none) {
    spec.inputs.pop_back();
  }
  return describe_inputs(spec);
}

}  // namespace

UnseenCases::UnseenCases(const TaskSpec& task, std::vector<CaseSpec> public_cases, Stream stream)
    : task_id_(task.id), models_(std::move(public_cases)), dice_(stream) {
  std::erase_if(models_, [](const CaseSpec& spec) { return !spec.error.empty(); });
  for (const CaseSpec& spec : models_) seen_.insert(inputs_identity(spec));
  std::error_code absent;
  if (fs::exists(fs::symlink_status(task.directory / space_file_name, absent))) {
    space_.emplace(task);
  }
}

std::optional<CaseSpec> UnseenCases::next() {
  const size_t sources = space_ ? space_->family_count() : models_.size();
  for (int tries = 0; sources > 0 && tries < max_repeated_draws; ++tries) {
    if (turns_.empty()) turns_ = dice_.permutation(sources);
    const auto source = static_cast<size_t>(turns_.back());
    turns_.pop_back();
    CaseSpec spec = space_ ? space_->draw(source, dice_) : vary_case(models_[source], dice_);
    if (seen_.insert(inputs_identity(spec)).second) {
      return as_hidden_case(std::move(spec), task_id_, ++count_);
    }
  }
  return std::nullopt;
}

CaseSpec as_hidden_case(CaseSpec spec, const std::string& task_id, int64_t number) {
  spec.id = fmt::format("{}_hidden{}", task_id, number);
  spec.number = number;
  spec.hidden = true;
  // It may have been varied from a plugin's case, whose hooks must not see the old shapes.
  spec.anchors = {};
  if (Json& fields = spec.definition; !fields.is_null()) {
    fields.update(
        {{"case_id", spec.id}, {"case_num", number}, {"attrs", spec.attrs}, {"note", spec.note}});
    fields.update(input_fields(spec));
  }
  return spec;
}

}  // namespace kb
