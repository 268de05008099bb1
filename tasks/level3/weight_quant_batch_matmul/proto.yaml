operator:
  name: WeightQuantBatchMatmul
  category: Contraction
  difficulty: L3
  description: Multiplies 16-bit activations by int8 weights that are dequantised per column
  schema: "weight_quant_batch_matmul(Tensor x, Tensor weight, Tensor antiquantScale, Tensor? antiquantOffset=None, Tensor? bias=None) -> Tensor y"
  inputs:
    - name: x
      description: Shape [M, K]
      dtype: [float16, bfloat16]
    - name: weight
      description: Shape [K, N]
      dtype: [int8]
    - name: antiquantScale
      description: Shape [N] or [1, N], in the dtype of x
      dtype: [float16, bfloat16]
    - name: antiquantOffset
      description: Shape [N] or [1, N], in the dtype of x, or None
      dtype: [float16, bfloat16]
      optional: true
    - name: bias
      description: Shape [N] or [1, N], float16 for float16 x and float32 for bfloat16 x, or None
      dtype: [float16, float32]
      optional: true
  outputs:
    - name: y
      description: Shape [M, N], in the dtype of x
      dtype: [float16, bfloat16]
