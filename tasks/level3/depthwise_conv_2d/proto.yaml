operator:
  name: DepthwiseConv2D
  category: Contraction
  difficulty: L3
  description: Two-dimensional cross-correlation of each channel with its own filter
  schema: "depthwise_conv_2d(Tensor x, Tensor weight, Tensor bias, int[] kernelSize, int[] stride, int[] padding, int[] dilation, int groups) -> Tensor y"
  inputs:
    - name: x
      description: Images, shape [N, C, H, W]
      dtype: [float16, bfloat16, float32]
    - name: weight
      description: Shape [C, Kh, Kw], in the dtype of x
      dtype: [float16, bfloat16, float32]
    - name: bias
      description: Shape [C], in the dtype of x
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: kernelSize
      description: Repeats [Kh, Kw]
      type: "int[]"
    - name: stride
      description: Steps between windows, [sh, sw]
      type: "int[]"
    - name: padding
      description: Zeros on both sides of each axis, [ph, pw]
      type: "int[]"
    - name: dilation
      description: Steps between taps, [dh, dw]
      type: "int[]"
    - name: groups
      description: Always C
      type: int
  outputs:
    - name: y
      description: Shape [N, C, Ho, Wo], in the dtype of x
      dtype: [float16, bfloat16, float32]
