operator:
  name: MaskedScale
  category: MaskPredicate
  difficulty: L1
  description: Multiplies a tensor by a numeric mask and a scalar
  schema: "masked_scale(Tensor x, Tensor mask, float scale=1.0) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
    - name: mask
      description: The shape of x, in a dtype of its own
      dtype: [int8, uint8, float16, bfloat16, float32]
  attrs:
    - name: scale
      description: Multiplies every product
      type: float
      default: 1.0
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
