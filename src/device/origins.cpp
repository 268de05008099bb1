#include "device/origins.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace kb {
namespace {

DType narrower(DType first, DType second) {
  const auto rank = [](DType dtype) {
    return std::tuple(size_of(dtype), dtype != DType::boolean, kind_of(dtype) != Kind::floating);
  };
  return rank(second) < rank(first) ? second : first;
}

/// The narrowest of the operands that carry values rather than positions. Bool if there is none.
DType narrowest_source(const TracedCall& call) {
  static const std::set<std::string_view> positions = {"index", "indices", "target"};
  std::optional<DType> narrowest;
  for (const auto& [name, operands] : call.arguments) {
    if (positions.contains(name)) continue;
    for (const Operand& operand : operands) {
      const DType precision = operand.origin.precision;
      if (precision == DType::boolean) continue;
      narrowest = narrower(narrowest.value_or(precision), precision);
    }
  }
  return narrowest.value_or(DType::boolean);
}

Origin origin_of(const Operand& result, const TracedCall& call, const Effect& effect) {
  Origin origin{.precision = narrower(result.dtype, narrowest_source(call)),
                .scores = !effect.products.empty(),
                .producer = call.name};
  if (origin.scores && precision_of(effect.products[0]) != DType::boolean) {
    origin.precision = narrower(result.dtype, precision_of(effect.products[0]));
  }
  for (const Operand* operand : call.operands()) origin.variable |= operand->origin.variable;
  for (const Read& read : effect.reads) {
    const Origin& source = read.operand->origin;
    if (!source.variable || read.operand->count() != result.count()) continue;
    origin.density = std::min(origin.density, source.density);
    origin.scores |= source.scores;
  }
  origin.density = std::max(origin.density - effect.hidden, 0.0);
  return origin;
}

class Origins {
 public:
  void look_up(Operand& operand) const {
    const auto found = by_storage_.find(operand.storage);
    if (found == by_storage_.end()) return;
    operand.origin = found->second;
    // At worst, a view has all the hidden elements of its storage.
    const double hidden = (1 - operand.origin.density) * operand.storage_bytes;
    operand.origin.density = std::max(1 - ratio(hidden, operand.region().bytes()), 0.0);
  }

  void write(const Operand& result) {
    Origin& origin = by_storage_[result.storage];
    const Region region = result.region();
    if (region.bytes() >= result.storage_bytes) {
      origin = result.origin;
      filled_.erase(result.storage);
      return;
    }
    // The constant content of a storage counts as padding until it is replaced.
    if (!origin.variable || filled_.contains(result.storage)) {
      Demand& filled = filled_[result.storage];
      if (result.origin.variable) filled.read(region, result.origin.density);
      origin.density = ratio(filled.bytes(), result.storage_bytes);
    } else {
      const double hidden = result.origin.variable ? 1 - result.origin.density : 1;
      origin.density =
          std::max(origin.density - hidden * region.bytes() / result.storage_bytes, 0.0);
    }
    if (!result.origin.variable) return;
    const DType written = result.origin.precision;
    origin.precision = origin.variable ? narrower(origin.precision, written) : written;
    origin.variable = true;
    origin.scores |= result.origin.scores;
    origin.producer = {};
  }

  void add_input(const Operand& input) {
    by_storage_[input.storage] = {.variable = true, .precision = input.dtype};
  }

 private:
  std::unordered_map<int64_t, Origin> by_storage_;
  std::unordered_map<int64_t, Demand> filled_;
};

}  // namespace

DType precision_of(const Product& product) {
  const DType left = product.left.operand->origin.precision;
  const DType right = product.right.operand->origin.precision;
  if (left == DType::boolean || right == DType::boolean) return DType::boolean;
  // Quantised weights meet floating activations in the activations' dtype.
  if (kind_of(left) != kind_of(right)) return kind_of(left) == Kind::integer ? right : left;
  return narrower(left, right);
}

std::vector<Effect> follow_origins(Trace& trace) {
  Origins origins;
  for (const Operand& input : trace.inputs) origins.add_input(input);
  std::vector<Effect> effects;
  for (TracedCall& call : trace.calls) {
    for (auto& argument : call.arguments) {
      for (Operand& operand : argument.second) origins.look_up(operand);
    }
    const Effect& effect = effects.emplace_back(effect_of(call));
    // A list of results is described once, since that takes a pass over all operands.
    const auto first = std::ranges::find_if(call.results, &Operand::present);
    const Origin origin = origin_of(*first, call, effect);
    for (Operand& result : call.results) {
      result.origin = origin;
      if (result.present()) origins.write(result);
    }
  }
  return effects;
}

}  // namespace kb
