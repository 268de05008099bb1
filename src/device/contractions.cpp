// Matrix products, and the fused operators that are made of them.

#include <algorithm>

#include "device/effect.hpp"

namespace kb {
namespace {

Product multiply(const Operand& left, const Operand& right) {
  const double columns = right.shape.size() > 1 ? right.extent(-1) : 1;
  // The product of a matrix with its own transpose is symmetric.
  const bool symmetric =
      columns > 1 && left.storage == right.storage && left.region() == right.region();
  return {{&left}, {&right}, (symmetric ? 1 : 2) * left.count() * columns};
}

Effect multiplies(const TracedCall& call) {
  const Operand& right = call[call.name == "mv" ? "vec" : call.name == "dot" ? "tensor" : "mat2"];
  return {.products = {multiply(call["self"], right)}};
}

Effect accumulates(const TracedCall& call, const char* left, const char* right) {
  Effect effect{.products = {multiply(call[left], call[right])}};
  if (call.attributes->value("beta", Json()) == 0) return effect;
  const Operand& addend = call["self"];
  effect.reads = {{&addend}};
  effect.hidden = addend.marked;
  Product& product = effect.products.front();
  product.operations *= 1 - addend.marked;
  product.left.share = product.right.share = 1 - addend.marked;
  return effect;
}

Effect attends(const TracedCall& call) {
  const Operand &query = call["query"], &key = call["key"], &value = call["value"];
  const double queries = query.extent(-2);
  const double keys = key.extent(-2);
  double pairs = queries * keys;
  double seen = keys;
  if (call.flag("is_causal")) {
    // PyTorch aligns the triangle at the top left.
    seen = std::min(queries, keys);
    pairs = seen * (seen + 1) / 2 + (queries - seen) * keys;
  }
  const Operand& mask = call["attn_mask"];
  pairs = std::max(pairs - mask.marked * queries * keys, 0.0);
  const double key_share = std::max(ratio(seen, keys) - mask.marked, 0.0);
  const double scores = pairs * ratio(query.count(), queries * query.extent(-1));
  const Read query_read{&query, 1 - mask.marked};
  return {.reads = {{&mask, ratio(pairs, queries * keys)}},
          .products = {{query_read, {&key, key_share}, 2 * scores * query.extent(-1)},
                       {query_read, {&value, key_share}, 2 * scores * value.extent(-1)}},
          .vector_operations = scores};
}

/// One direction of one LSTM layer. The other recurrent layers arrive as plain products.
Effect recurs(const TracedCall& call) {
  const Operand &input = call["input"], &state = call["hx_"];
  const Operand &input_weight = call["weight0"], &state_weight = call["weight1"];
  const double rows = ratio(input.count(), input.extent(-1));
  // A state that starts as zeros needs no product in the first step.
  const double state_rows = rows - (state.origin.variable ? 0 : state.extent(-2));
  Effect effect{.reads = {{&state}, {&call["cx_"]}},
                .products = {{{&input}, {&input_weight}, 2 * rows * input_weight.count()}},
                .vector_operations = rows * input_weight.extent(0)};
  if (state_rows > 0) {
    effect.products.push_back({{&input}, {&state_weight}, 2 * state_rows * state_weight.count()});
  }
  if (call.flag("has_biases")) {
    effect.reads.insert(effect.reads.end(), {{&call["weight2"]}, {&call["weight3"]}});
  }
  return effect;
}

}  // namespace

Rules contraction_rules() {
  return {
      {"mm", multiplies},
      {"bmm", multiplies},
      {"_int_mm", multiplies},
      {"mv", multiplies},
      {"dot", multiplies},
      {"addmm", [](const TracedCall& call) { return accumulates(call, "mat1", "mat2"); }},
      {"addmv", [](const TracedCall& call) { return accumulates(call, "mat", "vec"); }},
      {"addbmm", [](const TracedCall& call) { return accumulates(call, "batch1", "batch2"); }},
      {"baddbmm", [](const TracedCall& call) { return accumulates(call, "batch1", "batch2"); }},
      {"_scaled_dot_product_flash_attention_for_cpu", attends},
      {"mkldnn_rnn_layer", recurs},
  };
}

}  // namespace kb
