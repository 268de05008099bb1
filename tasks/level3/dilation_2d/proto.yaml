operator:
  name: Dilation2D
  category: Contraction
  difficulty: L3
  description: Greyscale dilation, the largest sum of a pixel and a filter tap in each window
  schema: "dilation_2d(Tensor x, Tensor filter, int[] strides, int[] rates, str padding_mode, int[] pads, bool ceil_mode, str data_format) -> Tensor y"
  inputs:
    - name: x
      description: Images, shape [N, H, W, C]
      dtype: [float16]
    - name: filter
      description: Shape [Kh, Kw, C]
      dtype: [float16]
  attrs:
    - name: strides
      description: Steps between windows, [1, sh, sw, 1]
      type: "int[]"
    - name: rates
      description: Steps between taps, [1, rh, rw, 1]
      type: "int[]"
    - name: padding_mode
      description: SAME (the default) or VALID; any other text selects pads
      type: str
      default: SAME
    - name: pads
      description: Explicit padding, [top, bottom, left, right], by default zeros
      type: "int[]"
      default: [0, 0, 0, 0]
    - name: ceil_mode
      description: Has no effect; false by default
      type: bool
      default: false
    - name: data_format
      description: NHWC (the default) or NCHW
      type: str
      default: NHWC
  outputs:
    - name: y
      description: Shape [N, Ho, Wo, C]
      dtype: [float16]
