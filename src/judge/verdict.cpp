#include "judge/verdict.hpp"

#include <algorithm>

#include "accuracy/elements.hpp"
#include "judge/index_outputs.hpp"

namespace kb {
namespace {

constexpr size_t spare_elements = 1 << 16;

void require_all_passed(const std::vector<OutputRecord>& records) {
  for (const OutputRecord& record : records) {
    if (record.result.passed) continue;
    throw CaseError({Fault::candidate, FailureType::precision_mismatch,
                     fmt::format("output {}: {}", record.name, record.result.cause)});
  }
}

/// `mask` is true where an element of `actual` is right.
OutputResult result_of_mask(const TensorView& actual, const TensorView& mask) {
  if (mask.dtype != DType::boolean || mask.shape != actual.shape) {
    throw CaseError(Fault::task, "validate_outputs returned {}{}, but must return bool{}",
                    name_of(mask.dtype), to_string(mask.shape), to_string(actual.shape));
  }
  const std::span<const std::byte> right(mask.data, mask.count());
  const auto wrong = static_cast<size_t>(std::ranges::count(right, std::byte{0}));
  if (wrong == 0) return {.passed = true, .total_count = right.size()};
  const auto first = static_cast<size_t>(std::ranges::find(right, std::byte{0}) - right.begin());
  return {.cause = fmt::format("{} of {} values are not valid", wrong, right.size()),
          .worst = WorstElement{index_of(first, actual.shape), element_text(actual, first),
                                "a value that validate_outputs accepts"},
          .total_count = right.size(),
          .mismatch_count = wrong};
}

}  // namespace

bool accepts_dtype(DType actual, DType native, const OutputSpec& spec) {
  const auto listed = [&](DType dtype) { return std::ranges::count(spec.dtypes, dtype) > 0; };
  return actual == native || (kind_of(actual) == kind_of(native) && listed(actual) &&
                              (kind_of(native) == Kind::integer || !listed(native)));
}

OutputSpec output_spec(const TaskSpec& task, size_t position) {
  if (position < task.outputs.size()) return task.outputs[position];
  if (task.outputs.empty()) return {.name = std::to_string(position)};
  return {.name = task.outputs.back().name, .dtypes = task.outputs.back().dtypes};
}

Answer take_answer(Worker& worker, CallReply reply, size_t expected_elements, TensorStack& stack) {
  Answer answer{std::move(reply)};
  size_t allowed = 2 * expected_elements + spare_elements;
  for (const RemoteTensor& tensor : answer.reply.tensors) {
    if (element_count(tensor.shape) > allowed) return answer;
    allowed -= element_count(tensor.shape);
  }
  answer.outputs = take_outputs(worker, answer.reply, stack);
  answer.aliases_inputs = worker.aliases_inputs(answer.reply.tensors);
  return answer;
}

Examiner::Examiner(Workbench& workbench, const Checker& checker, const TaskSpec& task,
                   const CaseSpec& spec, const Arguments& inputs, Expected& expected)
    : workbench_(workbench),
      checker_(checker),
      task_(task),
      spec_(spec),
      inputs_(inputs),
      expected_(expected) {}

void Examiner::examine(const Answer& answer, std::vector<OutputRecord>& records) {
  const PhaseClock::Scope phase(workbench_.clock, "comparing");
  records.clear();
  for (const Leaf& leaf : leaves_of(answer.reply.value)) {
    const OutputSpec spec = output_spec(task_, leaf.output);
    if (!leaf.tensor) continue;
    const std::string& defect = answer.reply.tensors[*leaf.tensor].defect;
    // An unchecked output may have any layout and dtype, but it must be a plain tensor too.
    const bool matters = spec.is_checked() || defect.ends_with("(SUB-BEH-007)");
    if (matters && !defect.empty()) {
      throw CaseError(Fault::candidate, "output {} {}", spec.name, defect);
    }
  }
  if (!answer.outputs) {
    std::vector<std::string> shapes;
    shapes.reserve(answer.reply.tensors.size());
    for (const RemoteTensor& tensor : answer.reply.tensors)
      shapes.push_back(to_string(tensor.shape));
    throw CaseError(Fault::candidate, "the outputs, of shape {:.200}, must have {} elements in all",
                    join(shapes), expected_.raw_elements());
  }

  const Outputs outputs = expected_.post_process(*answer.outputs);
  const std::vector<Pair> pairs = pair_up(outputs.value);
  for (const Pair& pair : pairs) {
    check_layout(pair, outputs.tensors[pair.actual].dtype, outputs.tensors[pair.actual].shape);
  }
  if (answer.aliases_inputs && !expected_.works_in_place()) {
    throw CaseError(Fault::candidate,
                    "an output shares memory with an input; allocate it and write it from the "
                    "kernel (SUB-BEH-002)");
  }
  records = compare(pairs, outputs);
  require_all_passed(records);
  check_index_outputs(task_, spec_, inputs_, *answer.outputs, workbench_.stack, records);
  require_all_passed(records);
  validate(pairs, outputs, records);
  require_all_passed(records);
}

std::vector<Examiner::Pair> Examiner::pair_up(const Json& value) {
  const std::vector<Leaf> actual = leaves_of(value);
  const std::vector<Leaf> truth = leaves_of(expected_.layout().value);
  if (value.is_null()) throw CaseError(Fault::candidate, "the operator returned None");
  if (actual.size() != truth.size()) {
    const auto others = std::ranges::count_if(actual, [](const Leaf& it) { return !it.tensor; });
    throw CaseError(Fault::candidate, "the operator returned {} outputs, but must return {}{}",
                    actual.size(), truth.size(),
                    others > 0 ? fmt::format("; {} of them are not tensors", others) : "");
  }
  std::vector<Pair> pairs;
  for (size_t i = 0; i < truth.size(); ++i) {
    if (!truth[i].tensor) continue;
    OutputSpec spec = output_spec(task_, truth[i].output);
    const bool is_member = truth.size() > std::max<size_t>(task_.outputs.size(), 1);
    std::string name = is_member ? fmt::format("{} ({})", i, spec.name) : spec.name;
    if (!actual[i].tensor) {
      throw CaseError(Fault::candidate, "output {} is not a tensor, but of the type {:.40}", name,
                      actual[i].type);
    }
    pairs.push_back({i, std::move(name), std::move(spec), *actual[i].tensor, *truth[i].tensor});
  }
  return pairs;
}

void Examiner::check_layout(const Pair& pair, DType dtype, const Shape& shape) {
  if (!pair.spec.is_checked()) return;
  const Shape& right_shape = expected_.layout().tensors[pair.truth].shape;
  if (pair.spec.has_fixed_shape() && shape != right_shape) {
    throw CaseError(Fault::candidate, "output {} has shape {}, but must have {}", pair.name,
                    to_string(shape), to_string(right_shape));
  }
  if (accepts_dtype(dtype, expected_.dtypes()[pair.truth], pair.spec)) return;
  // Nobody fails on the word of a meta kernel alone.
  const DType native = expected_.native().tensors.at(pair.truth).dtype;
  if (!accepts_dtype(dtype, native, pair.spec)) {
    throw CaseError(Fault::candidate, "output {} has dtype {}, but must have {}", pair.name,
                    name_of(dtype), name_of(native));
  }
}

void Examiner::validate(const std::vector<Pair>& pairs, const Outputs& outputs,
                        std::vector<OutputRecord>& records) {
  // The hook sees only tensors whose layout has passed, so that it may rely on that.
  std::map<size_t, TensorView> shown;
  std::vector<Pair> judged;
  for (const Pair& pair : pairs) {
    if (pair.spec.has_fixed_shape()) shown[pair.truth] = outputs.tensors[pair.actual];
    if (pair.spec.validate) judged.push_back(pair);
  }
  if (judged.empty()) return;
  const std::vector<TensorView> masks = expected_.validate(shown).tensors;
  if (masks.size() != judged.size()) {
    throw CaseError(Fault::task, "validate_outputs returned {} tensors, but must return {}",
                    masks.size(), judged.size());
  }
  for (size_t i = 0; i < judged.size(); ++i) {
    const Pair& pair = judged[i];
    const TensorView& actual = shown.at(pair.truth);
    std::erase_if(records, [&](const OutputRecord& record) { return record.name == pair.name; });
    records.push_back({pair.index, pair.name, actual.dtype, result_of_mask(actual, masks[i])});
  }
}

std::vector<OutputRecord> Examiner::compare(const std::vector<Pair>& pairs,
                                            const Outputs& outputs) {
  Expected::Counterparts compared;
  for (const Pair& pair : pairs) {
    if (pair.spec.compare) compared[pair.truth] = outputs.tensors[pair.actual];
  }
  const Expected::Counterparts truth = expected_.truth_for(compared);
  std::map<std::string, double> thresholds = task_.thresholds;
  thresholds.insert(workbench_.settings.bench.thresholds.begin(),
                    workbench_.settings.bench.thresholds.end());
  if (!checker_.script().is_null()) return compare_by_script(pairs, compared, truth, thresholds);

  std::vector<OutputRecord> records;
  for (const Pair& pair : pairs) {
    if (!pair.spec.compare) continue;
    const TensorView& actual = outputs.tensors[pair.actual];
    const auto native = [&] {
      const std::vector<TensorView>& tensors = expected_.native().tensors;
      if (tensors.size() != expected_.dtypes().size() ||
          tensors[pair.truth].shape != actual.shape) {
        throw CaseError(Fault::task, "the native golden and the truth differ in count or shape");
      }
      return tensors[pair.truth];
    };
    records.push_back({pair.index, pair.name, actual.dtype,
                       checker_.check({actual, truth.at(pair.truth), native, thresholds,
                                       outputs.tensors[pairs.front().actual].dtype})});
  }
  return records;
}

std::vector<OutputRecord> Examiner::compare_by_script(
    const std::vector<Pair>& pairs, const Expected::Counterparts& actual,
    const Expected::Counterparts& truth, const std::map<std::string, double>& thresholds) {
  std::vector<OutputRecord> records;
  if (actual.empty()) return records;
  OutputResult verdict = expected_.ask_checker(checker_.script(), thresholds, actual, truth);
  for (const Pair& pair : pairs) {
    if (!pair.spec.compare) continue;
    const TensorView& tensor = actual.at(pair.truth);
    verdict.total_count = tensor.count();
    records.push_back({pair.index, pair.name, tensor.dtype, verdict});
  }
  return records;
}

}  // namespace kb
