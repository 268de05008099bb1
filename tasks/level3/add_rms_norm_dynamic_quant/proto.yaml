operator:
  name: AddRmsNormDynamicQuant
  category: FusedComposite
  difficulty: L3
  description: Adds a residual, applies RMS normalisation, and quantises each row to int8 with its own scale
  schema: "add_rms_norm_dynamic_quant(Tensor x1, Tensor x2, Tensor gamma, float epsilon) -> (Tensor y, Tensor xOut, Tensor scaleOut)"
  inputs:
    - name: x1
      description: Shape [..., N]
      dtype: [float16, bfloat16]
    - name: x2
      description: In the shape and dtype of x1
      dtype: [float16, bfloat16]
    - name: gamma
      description: Shape [N], in the dtype of x1
      dtype: [float16, bfloat16]
  attrs:
    - name: epsilon
      description: Added to the mean square, by default 1e-6
      type: float
      default: 1.0e-06
  outputs:
    - name: y
      description: The quantised rows, in the shape of x1
      dtype: [int8]
    - name: xOut
      description: The sum, in the shape and dtype of x1
      dtype: [float16, bfloat16]
    - name: scaleOut
      description: One scale per row, in the shape of x1 without its last axis
      dtype: [float32]
  precision_thresholds:
    int8: 1
