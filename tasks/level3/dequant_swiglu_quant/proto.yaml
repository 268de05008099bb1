operator:
  name: DequantSwigluQuant
  category: FusedComposite
  difficulty: L3
  description: Dequantises, applies SwiGLU, and quantises each row to int8 with its own scale
  schema: "dequant_swiglu_quant(Tensor x, Tensor? weight_scale=None, Tensor? activation_scale=None, Tensor? quant_scale=None, bool activate_left=False) -> (Tensor y, Tensor scale)"
  inputs:
    - name: x
      description: Shape [R, 2H]
      dtype: [float16, bfloat16, int32]
    - name: weight_scale
      description: Shape [1, 2H], given exactly when x is int32
      dtype: [float32]
      optional: true
    - name: activation_scale
      description: Shape [R], given exactly when x is int32
      dtype: [float32]
      optional: true
    - name: quant_scale
      description: Smoothing factors, shape [1, H]
      dtype: [float32]
      optional: true
  attrs:
    - name: activate_left
      description: Whether SiLU takes the left half instead of the right (the default)
      type: bool
      default: false
  outputs:
    - name: y
      description: The quantised rows, shape [R, H]
      dtype: [int8]
    - name: scale
      description: One scale per row, shape [R]
      dtype: [float32]
  precision_thresholds:
    int8: 1
