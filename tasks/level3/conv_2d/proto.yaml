operator:
  name: Conv2D
  category: Contraction
  difficulty: L3
  description: Two-dimensional cross-correlation with a bias
  schema: "conv_2d(Tensor x, Tensor filter, Tensor bias, int[] strides, int[] pads, int[] dilations) -> Tensor y"
  inputs:
    - name: x
      description: Images, shape [N, Ci, H, W]
      dtype: [float16, bfloat16, float32]
    - name: filter
      description: Shape [Co, Ci, Kh, Kw], in the dtype of x
      dtype: [float16, bfloat16, float32]
    - name: bias
      description: Shape [Co], in the dtype of x
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: strides
      description: Steps between windows, [sh, sw]
      type: "int[]"
    - name: pads
      description: Zero padding, [top, bottom, left, right]
      type: "int[]"
    - name: dilations
      description: Steps between taps, [dh, dw], by default [1, 1]
      type: "int[]"
      default: [1, 1]
  outputs:
    - name: y
      description: Shape [N, Co, Ho, Wo], in the dtype of x
      dtype: [float16, bfloat16, float32]
