// Walks a trace from its outputs back to its inputs, and counts only what the outputs depend on.

#include <algorithm>
#include <set>
#include <unordered_map>

#include "device/origins.hpp"
#include "device/roofline.hpp"

namespace kb {
namespace {

class Counter {
 public:
  explicit Counter(const Trace& trace) {
    for (const Operand& input : trace.inputs) inputs_.insert(input.storage);
    for (const TracedCall& call : trace.calls) {
      for (const Operand& result : call.results) {
        if (inputs_.erase(result.storage) > 0) updated_inputs_.insert(result.storage);
      }
    }
    for (const Operand& copy : trace.copies) inputs_.erase(copy.storage);
    for (const Operand& output : trace.outputs) need_output(output);
    // A kernel may update an input in place too, and then writes only what changes.
    for (const auto& [storage, demand] : demands_) {
      if (!updated_inputs_.contains(storage)) work_.bytes += demand.bytes();
    }
  }

  void undo(const TracedCall& call, const Effect& effect) {
    const double needed = needed_share(call, effect);
    const bool in_place = call.results.size() == 1 && call["self"].storage == call.result().storage;
    double kept = 0;
    for (const Read& read : effect.reads) {
      if (in_place && read.operand == &call["self"]) kept = read.share;
    }
    for (const Operand& result : call.results) forget(result, kept);
    if (needed == 0 || !call.result().origin.variable) return;

    for (const Read& read : effect.reads) {
      const double missed = (1 - needed) * ratio(call.result().count(), read.operand->count());
      need(*read.operand, read.evenly ? read.share * needed : read.share - missed);
    }
    for (const Product& product : effect.products) count_product(product, needed);
    // Narrow elements fill more lanes than those of float32, which the rate is for.
    const auto width = std::min<size_t>(size_of(call.result().origin.precision), 4);
    work_.vector_operations += needed * effect.vector_operations * static_cast<double>(width) / 4;
  }

  Work finish() {
    for (const int64_t storage : inputs_) work_.bytes += demands_[storage].bytes();
    return work_;
  }

 private:
  void need(const Operand& operand, double share) {
    if (operand.present()) demands_[operand.storage].read(operand.region(), share);
  }

  void need_output(const Operand& output) {
    need(output, 1);
    if (kind_of(output.dtype) != Kind::floating) return;
    if (!widest_output_ || size_of(output.dtype) > size_of(*widest_output_)) {
      widest_output_ = output.dtype;
    }
  }

  double needed_share(const TracedCall& call, const Effect& effect) {
    double least = 1, most = 0;
    for (const Operand& result : call.results) {
      if (result.count() == 0) continue;
      const double share = demands_[result.storage].share_of(result.region(), result.storage_bytes);
      least = std::min(least, share);
      most = std::max(most, share);
    }
    return effect.separate_results ? least : most;
  }

  /// Drops the demand for what `result` held before, but for the share that the call keeps.
  void forget(const Operand& result, double kept) {
    const Region region = result.region();
    if (region.bytes() >= result.storage_bytes) {
      demands_.erase(result.storage);
    } else {
      demands_[result.storage].overwrite(region, 1 - kept);
    }
  }

  void count_product(const Product& product, double needed) {
    const double left = product.left.operand->origin.density;
    const double right = product.right.operand->origin.density;
    need(*product.left.operand, product.left.share * needed * right);
    need(*product.right.operand, product.right.share * needed * left);
    DType dtype = precision_of(product);
    // A constant or one-hot factor stands for something cheaper, such as a sum or a gather.
    if (dtype == DType::boolean) return;
    if (widest_output_ && size_of(*widest_output_) < size_of(dtype)) dtype = *widest_output_;
    work_.matrix_operations[dtype] += product.operations * needed * left * right;
  }

  /// The storages whose reads count.
  std::set<int64_t> inputs_;
  std::set<int64_t> updated_inputs_;
  std::unordered_map<int64_t, Demand> demands_;
  std::optional<DType> widest_output_;
  Work work_;
};

}  // namespace

Work count_work(const Json& trace) {
  Trace run(trace);
  const std::vector<Effect> effects = follow_origins(run);
  Counter counter(run);
  for (size_t i = run.calls.size(); i-- > 0;) counter.undo(run.calls[i], effects[i]);
  return counter.finish();
}

}  // namespace kb
