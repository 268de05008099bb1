operator:
  name: QuantMatmul
  category: Contraction
  difficulty: L3
  description: An int8 matrix product, dequantised to a 16-bit float
  schema: "quant_matmul(Tensor x1, Tensor x2, Tensor scale, *, Tensor? offset=None, Tensor? pertoken_scale=None, Tensor? bias=None, str? output_dtype=None) -> Tensor out"
  inputs:
    - name: x1
      description: Shape [..., m, k], of rank 2 to 6
      dtype: [int8]
    - name: x2
      description: Shape [..., k, n]
      dtype: [int8]
    - name: scale
      description: Shape [n], or [1] for all columns
      dtype: [float32, bfloat16]
    - name: offset
      description: Shape [n] or [1], or None
      dtype: [float32]
      optional: true
    - name: pertoken_scale
      description: Shape [m], or None
      dtype: [float32]
      optional: true
    - name: bias
      description: Shape [n] or [1, n], at rank 3 also [batch, 1, n], or None
      dtype: [int32, float16, bfloat16, float32]
      optional: true
  attrs:
    - name: output_dtype
      description: '"float16" or "bfloat16"; None, the default, means float16'
      type: str
      default: null
  outputs:
    - name: out
      description: Shape [..., m, n], in output_dtype
      dtype: [float16, bfloat16]
