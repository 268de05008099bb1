#include "audit/case_audit.hpp"

#include <algorithm>
#include <cstring>

namespace kb {
namespace {

bool same_bits(const TensorView& one, const TensorView& other) {
  return one.dtype == other.dtype && one.shape == other.shape &&
         (one.data == other.data || std::memcmp(one.data, other.data, one.bytes()) == 0);
}

bool same_answer(const Answer& one, const Answer& other) {
  return one.outputs && other.outputs && one.outputs->value == other.outputs->value &&
         std::ranges::equal(one.outputs->tensors, other.outputs->tensors, same_bits);
}

/// A function that returns one list has more items than its proto has outputs.
std::vector<NamedTensors> group_outputs(const TaskSpec& task, const Json& value) {
  std::vector<NamedTensors> outputs;
  for (const Leaf& leaf : leaves_of(value)) {
    if (!leaf.tensor) continue;
    const std::string name =
        task.outputs.empty() ? std::to_string(leaf.output)
                             : task.outputs[std::min(leaf.output, task.outputs.size() - 1)].name;
    if (outputs.empty() || outputs.back().name != name) outputs.push_back({name});
    outputs.back().positions.push_back(*leaf.tensor);
  }
  return outputs;
}

MutantRecord& record_of(const Mutant& mutant, std::vector<MutantRecord>& records) {
  const auto found = std::ranges::find(records, mutant.name, &MutantRecord::name);
  if (found != records.end()) return *found;
  records.push_back({mutant.name, mutant.is_blatant});
  return records.back();
}

}  // namespace

CaseAudit::CaseAudit(Workbench& workbench, Reference& reference, const Checker& checker,
                     const TaskSpec& task, const CaseSpec& spec, TaskAudit& audit)
    : workbench_(workbench),
      reference_(reference),
      checker_(checker),
      task_(task),
      spec_(spec),
      audit_(audit),
      frame_(workbench.stack),
      inputs_(workbench, reference, task, spec, CaseInputs::Ranges::as_given),
      known_(inputs_.known(0)),
      expected_(workbench, reference, task, spec, known_, false),
      honest_(watch_golden()),
      outputs_(group_outputs(task, honest_.reply.value)) {}

Answer CaseAudit::watch_golden() {
  Call call = reference_.describe_call(Function::golden, Precision::native, known_.seed);
  call.function = "watched";
  Returned returned = reference_.call(call, known_.arguments);
  const Json parts = items_of(returned.value);
  for (const Json& name : parts.at(1)) {
    audit_.add_problem("the golden changes its input " + name.get<std::string>());
  }
  returned.value = parts.at(0);
  return take_answer(reference_.worker(), std::move(returned), expected_.raw_elements(),
                     workbench_.stack);
}

Answer CaseAudit::run_golden(const Arguments& arguments, uint64_t seed) {
  Returned returned = reference_.call(
      reference_.describe_call(Function::golden, Precision::native, seed), arguments);
  return take_answer(reference_.worker(), std::move(returned), expected_.raw_elements(),
                     workbench_.stack);
}

bool CaseAudit::check_repeatable() {
  const TensorStack::Frame frame(workbench_.stack);
  if (!honest_.outputs || same_answer(honest_, run_golden(known_.arguments, ~known_.seed))) {
    return true;
  }
  audit_.add_problem("the golden is not deterministic: two runs on the same inputs differ",
                     spec_.number);
  return false;
}

void CaseAudit::examine(const Answer& answer, const TaskSpec& task) {
  std::vector<OutputRecord> records;
  Examiner(workbench_, checker_, task, spec_, known_.arguments, expected_).examine(answer, records);
}

bool CaseAudit::passes(const Answer& answer, const TaskSpec& task) {
  try {
    examine(answer, task);
    return true;
  } catch (const CaseError& error) {
    // A get_output that raises on a wrong answer costs the case too.
    if (error.failure().fault == Fault::harness) throw;
    return false;
  }
}

bool CaseAudit::check_golden() {
  check_declared_outputs();
  try {
    examine(honest_, task_);
    return true;
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
    audit_.add_problem(fmt::format("the golden fails as its own candidate: {}", error.what()),
                       spec_.number);
    return false;
  }
}

void CaseAudit::check_declared_outputs() {
  // The schema check reports a proto without outputs, and other loaders need not list any.
  if (task_.outputs.empty()) return;
  const Json& value = honest_.reply.value;
  const bool is_one_list = value.is_array() && task_.outputs.size() == 1;
  if (const size_t count = items_of(value).size(); !is_one_list && count > task_.outputs.size()) {
    return audit_.add_problem(fmt::format("the golden returns {} outputs, but proto.yaml lists {}",
                                          count, task_.outputs.size()));
  }
  for (const auto& [name, positions] : outputs_) {
    const auto& listed = std::ranges::find(task_.outputs, name, &OutputSpec::name)->dtypes;
    for (const size_t position : positions) {
      const DType dtype = honest_.reply.tensors[position].dtype;
      if (listed.empty() || std::ranges::count(listed, dtype) > 0) continue;
      audit_.add_problem(fmt::format("the golden returns {} as {}, which proto.yaml does not list",
                                     name, name_of(dtype)));
    }
  }
}

void CaseAudit::try_mutants(const std::vector<FixedAttr>& fixed, bool every_case) {
  // Every mutant of such an output would pass, and only repeat that it is unchecked.
  for (const OutputSpec& output : task_.outputs) {
    if (output.is_checked()) continue;
    std::erase_if(outputs_, [&](const NamedTensors& it) { return it.name == output.name; });
  }
  if (outputs_.empty()) return;
  const Specimen specimen{
      .stack = workbench_.stack,
      .inputs = known_.arguments,
      .honest = honest_,
      .outputs = outputs_,
      .run = [&](const Arguments& arguments) { return run_golden(arguments, known_.seed); },
      .draw_again = [&] { return inputs_.known(1).arguments; }};
  for (const Mutant& mutant : mutants_of(specimen, fixed)) {
    MutantRecord& record = record_of(mutant, audit_.mutants);
    if (!record.failed.empty() && !every_case) continue;
    // Without answers of its own it is the golden here, which has passed.
    (!mutant.answers || survives(mutant, record) ? record.passed : record.failed)
        .push_back(spec_.number);
  }
}

bool CaseAudit::survives(const Mutant& mutant, MutantRecord& record) {
  // It is computed at the first use and then kept, so it must lie below the frame.
  expected_.native();
  const TensorStack::Frame frame(workbench_.stack);
  std::vector<Answer> answers;
  try {
    answers = mutant.answers();
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
  }
  for (const Answer& answer : answers) {
    if (same_answer(answer, honest_)) return true;
    if (!passes(answer, task_)) continue;
    record.differed = true;
    if (!task_.thresholds.empty() && !record.fails_default_thresholds) {
      TaskSpec strict = task_;
      strict.thresholds.clear();
      record.fails_default_thresholds = !passes(answer, strict);
    }
    return true;
  }
  return false;
}

}  // namespace kb
