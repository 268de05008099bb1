#include "judge/rank_verdict.hpp"

#include <algorithm>

#include "judge/scripted_check.hpp"
#include "judge/verdict.hpp"
#include "tensor/convert.hpp"

namespace kb {
namespace {

template <typename... Args>
[[noreturn]] void reject_rank(size_t rank, fmt::format_string<Args...> format, Args&&... args) {
  throw CaseError(Fault::candidate, "on rank {}, {}", rank,
                  fmt::format(format, std::forward<Args>(args)...));
}

TensorView rounded_to(DType dtype, const TensorView& truth, TensorStack& stack) {
  if (dtype == truth.dtype || kind_of(dtype) == Kind::integer) return truth;
  std::byte* data = stack.allocate(truth.count() * size_of(dtype));
  convert(truth.dtype, truth.data, dtype, data, truth.count());
  return {dtype, truth.shape, data};
}

/// Throws unless the answer has the truth's count, shapes and dtypes.
void check_rank_layout(const TaskSpec& task, size_t rank, const CallReply& reply,
                       const Outputs& truth) {
  const std::vector<Leaf> actual = leaves_of(reply.value);
  const std::vector<Leaf> right = leaves_of(truth.value);
  if (actual.size() != right.size()) {
    reject_rank(rank, "the operator returned {} outputs, but must return {}", actual.size(),
                right.size());
  }
  for (size_t i = 0; i < right.size(); ++i) {
    if (!right[i].tensor) continue;
    const OutputSpec spec = output_spec(task, right[i].output);
    if (!actual[i].tensor) reject_rank(rank, "output {} is not a tensor", spec.name);
    const RemoteTensor& tensor = reply.tensors[*actual[i].tensor];
    const TensorView& wanted = truth.tensors[*right[i].tensor];
    if (!tensor.defect.empty()) reject_rank(rank, "output {} {}", spec.name, tensor.defect);
    if (tensor.shape != wanted.shape || !accepts_dtype(tensor.dtype, wanted.dtype, spec)) {
      reject_rank(rank, "output {} is {}{}, but must be {}{}", spec.name, name_of(tensor.dtype),
                  to_string(tensor.shape), name_of(wanted.dtype), to_string(wanted.shape));
    }
  }
}

/// `positions` are those of the `outputs` among the truth's leaves.
std::vector<OutputRecord> compare_rank(const RankSetup& setup, const TaskSpec& task,
                                       const std::vector<TensorView>& outputs,
                                       const std::vector<size_t>& positions, const Outputs& truth) {
  const std::vector<Leaf> right = leaves_of(truth.value);
  std::map<std::string, double> thresholds = task.thresholds;
  thresholds.insert(setup.workbench.settings.bench.thresholds.begin(),
                    setup.workbench.settings.bench.thresholds.end());
  Exhibits exhibits{.layout = truth.value, .count = truth.tensors.size()};
  std::vector<OutputRecord> own;
  for (const TensorView& output : outputs) {
    const size_t position = positions[own.size()];
    const Leaf& leaf = right[position];
    exhibits.actual[*leaf.tensor] = output;
    exhibits.truth[*leaf.tensor] =
        rounded_to(output.dtype, truth.tensors[*leaf.tensor], setup.workbench.stack);
    own.push_back({position, output_spec(task, leaf.output).name, output.dtype});
  }
  exhibits.native = [&](size_t tensor) { return truth.tensors[tensor]; };
  std::optional<OutputResult> of_all;
  if (const Json script = setup.checker.script(); !script.is_null()) {
    of_all = ask_checker(*setup.reference, script, task, thresholds, exhibits);
  }
  for (OutputRecord& record : own) {
    const size_t tensor = *right[record.index].tensor;
    const TensorView& output = exhibits.actual[tensor];
    if (of_all) of_all->total_count = output.count();
    record.result =
        of_all ? *of_all
               : setup.checker.check(
                     {output, exhibits.truth[tensor], {}, thresholds, outputs.front().dtype});
  }
  return own;
}

}  // namespace

RankTruth take_rank_truth(Worker& worker, const CallReply& reply, TensorStack& stack) {
  if (std::ranges::none_of(leaves_of(reply.value), [](const Leaf& it) { return !!it.tensor; })) {
    throw CaseError(Fault::task, "mc2_distributed_golden returned no tensor");
  }
  for (const RemoteTensor& tensor : reply.tensors) {
    if (tensor.defect.empty()) continue;
    throw CaseError(Fault::task, "an output of mc2_distributed_golden {}", tensor.defect);
  }
  return {take_outputs(worker, reply, stack), worker.aliases_inputs(reply.tensors)};
}

void examine_rank(const RankSetup& setup, const TaskSpec& task, size_t rank, Worker& worker,
                  const CallReply& reply, const RankTruth& truth,
                  std::vector<OutputRecord>& records) {
  Workbench& workbench = setup.workbench;
  const PhaseClock::Scope phase(workbench.clock, "comparing");
  const TensorStack::Frame frame(workbench.stack);
  check_rank_layout(task, rank, reply, truth.outputs);
  const std::vector<Leaf> actual = leaves_of(reply.value);
  const std::vector<Leaf> right = leaves_of(truth.outputs.value);

  // What the golden leaves as None may hold anything, and is not fetched.
  CallReply compared;
  std::vector<size_t> positions;
  for (size_t i = 0; i < right.size(); ++i) {
    if (!right[i].tensor) continue;
    compared.tensors.push_back(reply.tensors[*actual[i].tensor]);
    positions.push_back(i);
  }
  if (!truth.works_in_place && worker.aliases_inputs(compared.tensors)) {
    reject_rank(rank, "an output shares memory with an input (SUB-BEH-002)");
  }
  const std::vector<TensorView> outputs = take_outputs(worker, compared, workbench.stack).tensors;

  const std::vector<OutputRecord> own =
      compare_rank(setup, task, outputs, positions, truth.outputs);
  const auto wrong = std::ranges::find_if(own, [](const auto& it) { return !it.result.passed; });
  if (records.empty() || wrong != own.end()) records = own;
  if (wrong == own.end()) return;
  throw CaseError(
      {Fault::candidate, FailureType::precision_mismatch,
       fmt::format("on rank {}, output {}: {}", rank, wrong->name, wrong->result.cause)});
}

}  // namespace kb
