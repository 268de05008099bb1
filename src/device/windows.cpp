// Operators that slide a window: convolutions, pooling and resizing.

#include <algorithm>

#include "device/effect.hpp"

namespace kb {
namespace {

/// How the taps of a window meet an image, padding aside.
struct Coverage {
  /// Pairs of a window position and a tap that fall inside the image.
  double pairs = 1;
  /// The shares of the image, of the positions and of the taps that are in such a pair.
  double image = 1;
  double positions = 1;
  double taps = 1;
};

struct WindowAxis {
  int64_t image, positions, taps, stride, padding, dilation;
};

double share_set(const std::vector<bool>& marks) {
  return ratio(static_cast<double>(std::count(marks.begin(), marks.end(), true)),
               static_cast<double>(marks.size()));
}

void cover_axis(const WindowAxis& axis, Coverage& coverage) {
  std::vector<bool> image(axis.image), positions(axis.positions), taps(axis.taps);
  double pairs = 0;
  for (int64_t position = 0; position < axis.positions; ++position) {
    for (int64_t tap = 0; tap < axis.taps; ++tap) {
      const int64_t at = position * axis.stride + tap * axis.dilation - axis.padding;
      if (at < 0 || at >= axis.image) continue;
      image[at] = positions[position] = taps[tap] = true;
      ++pairs;
    }
  }
  coverage.pairs *= pairs;
  coverage.image *= share_set(image);
  coverage.positions *= share_set(positions);
  coverage.taps *= share_set(taps);
}

/// The three tensors of a convolution. Any one of them is a contraction of the other two.
struct Convolution {
  Read input, weight, output;
  double operations;
};

Convolution convolution_of(const TracedCall& call, const Operand& output) {
  const Operand &input = call["input"], &weight = call["weight"];
  // A transposed convolution slides its window over the output.
  const bool transposed = call.flag("transposed");
  const Operand& image = transposed ? output : input;
  const Operand& positions = transposed ? input : output;
  Coverage coverage;
  for (size_t axis = 0; axis + 2 < weight.shape.size(); ++axis) {
    cover_axis({image.shape.at(axis + 2), positions.shape.at(axis + 2), weight.shape[axis + 2],
                call.integer("stride", axis), call.integer("padding", axis),
                call.integer("dilation", axis)},
               coverage);
  }
  return {{&input, transposed ? coverage.positions : coverage.image},
          {&weight, coverage.taps},
          {&output, transposed ? coverage.image : coverage.positions},
          2 * input.extent(0) * weight.extent(0) * weight.extent(1) * coverage.pairs};
}

Effect convolves(const TracedCall& call) {
  const Convolution parts = convolution_of(call, call.result());
  return {.reads = {{&call["bias"]}}, .products = {{parts.input, parts.weight, parts.operations}}};
}

Effect convolves_backward(const TracedCall& call) {
  const Convolution parts = convolution_of(call, call["grad_output"]);
  const Json& wanted = call.attributes->at("output_mask");
  Effect effect{.separate_results = true};
  if (wanted.at(0)) effect.products.push_back({parts.output, parts.weight, parts.operations});
  if (wanted.at(1)) effect.products.push_back({parts.output, parts.input, parts.operations});
  if (wanted.at(2)) effect.reads.push_back({parts.output.operand});
  return effect;
}

/// For pooling and im2col. The last window that ceil_mode adds is left out.
template <size_t Rank>
Effect slides(const TracedCall& call) {
  const Operand& self = call["self"];
  // Pooling takes an empty stride to mean the size of the window.
  const char* stride = call.attributes->at("stride").empty() ? "kernel_size" : "stride";
  Coverage coverage;
  for (size_t i = 0; i < Rank; ++i) {
    WindowAxis axis{
        .image = self.shape.at(self.shape.size() - Rank + i),
        .taps = call.integer("kernel_size", i),
        .stride = call.integer(stride, i),
        .padding = call.integer("padding", i),
        .dilation = call.attributes->contains("dilation") ? call.integer("dilation", i) : 1};
    const int64_t room = axis.image + 2 * axis.padding - (axis.taps - 1) * axis.dilation - 1;
    axis.positions = std::max<int64_t>(room, 0) / axis.stride + 1;
    cover_axis(axis, coverage);
    coverage.pairs /= static_cast<double>(axis.positions * axis.taps);
  }
  return {.reads = {{&self, coverage.image}},
          .hidden = call.name == "im2col" ? 1 - coverage.pairs : 0};
}

/// Each output blends `Taps` neighbours along each axis; at an edge they may coincide.
template <int Taps>
Effect resizes(const TracedCall& call) {
  const Operand& self = call["self"];
  double share = 1;
  for (int64_t axis = 2; axis < std::ssize(self.shape); ++axis) {
    const double touched = Taps * (call.result().extent(axis) - 1) + 1;
    share *= std::min(ratio(touched, self.extent(axis)), 1.0);
  }
  return {.reads = {{&self, share}}};
}

}  // namespace

Rules window_rules() {
  return {
      {"convolution", convolves},
      {"convolution_backward", convolves_backward},
      {"im2col", slides<2>},
      {"avg_pool2d", slides<2>},
      {"avg_pool3d", slides<3>},
      {"max_pool2d_with_indices", slides<2>},
      {"max_pool3d_with_indices", slides<3>},
      {"upsample_nearest1d", resizes<1>},
      {"upsample_nearest2d", resizes<1>},
      {"upsample_nearest3d", resizes<1>},
      {"upsample_linear1d", resizes<2>},
      {"upsample_bilinear2d", resizes<2>},
      {"upsample_bicubic2d", resizes<2>},
      {"upsample_trilinear3d", resizes<2>},
  };
}

}  // namespace kb
