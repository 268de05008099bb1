#include "device/effect.hpp"

#include <algorithm>
#include <set>

namespace kb {
namespace {

Effect moves(const TracedCall& call) {
  Effect effect;
  for (const Operand* operand : call.operands()) effect.reads.push_back({operand});
  return effect;
}

Effect concatenates(const TracedCall& call) {
  Effect effect = moves(call);
  for (Read& read : effect.reads) {
    read.evenly = false;
    if (!read.operand->origin.variable) {
      effect.hidden += ratio(read.operand->count(), call.result().count());
    }
  }
  return effect;
}

Effect pads(const TracedCall& call) {
  const Operand& self = call["self"];
  // Negative padding crops.
  double cropped = 0;
  const Json& pad = call.attributes->at("pad");
  for (size_t i = 0; i < pad.size(); ++i) {
    const double extent = self.extent(-1 - static_cast<int64_t>(i / 2));
    cropped += ratio(std::max(-pad[i].get<double>(), 0.0), extent);
  }
  const double kept = std::max(1 - cropped, 0.0);
  return {.reads = {{&self, kept, false}},
          .hidden = 1 - ratio(kept * self.count(), call.result().count())};
}

/// One operation for each element of the largest operand.
Effect scans(const TracedCall& call) {
  Effect effect = moves(call);
  for (const Read& read : effect.reads) {
    effect.vector_operations = std::max(effect.vector_operations, read.operand->count());
  }
  return effect;
}

Effect reduces(const TracedCall& call) {
  Effect effect = scans(call);
  effect.vector_operations = std::max(effect.vector_operations - call.result().count(), 0.0);
  return effect;
}

Effect maps(const TracedCall& call) {
  static const std::set<std::string_view> affine = {"add", "sub", "rsub", "mul", "div", "neg"};
  Effect effect = moves(call);
  const auto variables = std::ranges::count_if(
      effect.reads, [](const Read& read) { return read.operand->origin.variable; });
  // Scaling or shifting by a constant often folds into a neighbour.
  if (variables > 1 || !affine.contains(call.name)) {
    effect.vector_operations = call.result().count();
  }
  return effect;
}

Effect adds(const TracedCall& call) {
  const double hidden = call["other"].marked;
  if (hidden == 0 || !call["self"].origin.scores) return maps(call);
  return {.reads = {{&call["self"], 1 - hidden, false}, {&call["other"]}}, .hidden = hidden};
}

Effect fills_masked(const TracedCall& call) {
  const Operand& mask = call["mask"];
  return {.reads = {{&call["self"], 1 - mask.marked, false}, {&mask}}, .hidden = mask.marked};
}

Effect chooses(const TracedCall& call) {
  const double share = call["condition"].marked;
  Effect effect{.reads = {{&call["self"], share, false}, {&call["other"], 1 - share, false}}};
  for (const Read& branch : effect.reads) {
    if (!branch.operand->origin.variable) effect.hidden += branch.share;
  }
  effect.reads.push_back({&call["condition"]});
  return effect;
}

Effect keeps_triangle(const TracedCall& call) {
  const Operand& self = call["self"];
  const bool lower = call.name == "tril";
  const int64_t first_row = call.integer("diagonal") + (lower ? 1 : 0);
  double left = 0;
  for (int64_t row = 0; row < self.shape.at(self.shape.size() - 2); ++row) {
    left += std::clamp(static_cast<double>(first_row + row), 0.0, self.extent(-1));
  }
  left = ratio(left, self.extent(-2) * self.extent(-1));
  const double kept = lower ? left : 1 - left;
  return {.reads = {{&self, kept, false}}, .hidden = 1 - kept};
}

Rules all_rules() {
  Rules rules = {
      {"add", adds},
      {"masked_fill", fills_masked},
      {"where", chooses},
      {"tril", keeps_triangle},
      {"triu", keeps_triangle},
      {"cat", concatenates},
      {"stack", concatenates},
      {"constant_pad_nd", pads},
      {"copy", [](const TracedCall& call) { return Effect{.reads = {{&call["src"]}}}; }},
  };
  for (const char* name : {"_to_copy", "clone", "flip", "roll", "repeat", "pixel_shuffle",
                           "pixel_unshuffle", "channel_shuffle", "nonzero"}) {
    rules[name] = moves;
  }
  for (const char* name : {"_softmax",
                           "_log_softmax",
                           "_safe_softmax",
                           "native_layer_norm",
                           "native_group_norm",
                           "native_batch_norm",
                           "_fused_rms_norm",
                           "cumsum",
                           "cumprod",
                           "cummin",
                           "cummax",
                           "logcumsumexp",
                           "sort",
                           "_unique2",
                           "unique_dim",
                           "unique_consecutive",
                           "glu",
                           "floor_divide",
                           "_prelu_kernel",
                           "log_sigmoid_forward",
                           "hardswish",
                           "mse_loss"}) {
    rules[name] = scans;
  }
  for (const char* name :
       {"sum", "mean", "amax", "amin", "max", "min", "argmax", "argmin", "linalg_vector_norm",
        "logsumexp", "topk", "kthvalue", "median", "bincount", "histc", "_adaptive_avg_pool2d",
        "_adaptive_avg_pool3d", "adaptive_max_pool2d", "adaptive_max_pool3d"}) {
    rules[name] = reduces;
  }
  // The first two can stop at their first element, and the last ignores what it replaces.
  for (const char* name : {"any", "all", "fill"}) {
    rules[name] = [](const TracedCall&) { return Effect(); };
  }
  rules.merge(contraction_rules());
  rules.merge(window_rules());
  rules.merge(indexing_rules());
  return rules;
}

}  // namespace

Effect effect_of(const TracedCall& call) {
  static const Rules rules = all_rules();
  if (const auto rule = rules.find(call.name); rule != rules.end()) return rule->second(call);
  if (call.pointwise) return maps(call);
  if (call.reduction) return reduces(call);
  if (call.name.starts_with("_foreach_") && call.name != "_foreach_zero" &&
      call.name != "_foreach_copy") {
    return {.reads = moves(call).reads, .separate_results = true};
  }
  return {};
}

}  // namespace kb
