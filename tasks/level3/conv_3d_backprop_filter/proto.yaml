operator:
  name: Conv3DBackpropFilter
  category: Contraction
  difficulty: L3
  description: The gradient of a three-dimensional convolution with respect to its filter
  schema: "conv_3d_backprop_filter(Tensor x, Tensor grad, int[] strides, int[] pads, int[] dilations, int groups, int[] filter_size) -> Tensor y"
  inputs:
    - name: x
      description: The convolution's input, shape [N, Ci, D, H, W]
      dtype: [float16, bfloat16]
    - name: grad
      description: The gradient of its output, shape [N, Co, Do, Ho, Wo], in the dtype of x
      dtype: [float16, bfloat16]
  attrs:
    - name: strides
      description: Steps between windows, [sd, sh, sw]
      type: "int[]"
    - name: pads
      description: Zero padding, [front, back, top, bottom, left, right]
      type: "int[]"
    - name: dilations
      description: Steps between taps, [dd, dh, dw]
      type: "int[]"
    - name: groups
      description: The number of channel groups, by default 1
      type: int
      default: 1
    - name: filter_size
      description: The shape of y, [Co, Ci / groups, Kd, Kh, Kw]; always given
      type: "int[]"
  outputs:
    - name: y
      description: Shape filter_size, in the dtype of x
      dtype: [float16, bfloat16]
