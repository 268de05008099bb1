operator:
  name: ForeachAddcdivScalar
  category: FusedComposite
  difficulty: L1
  description: Adds a scaled quotient to each tensor in a list
  schema: "foreach_addcdiv_scalar(Tensor[] x1, Tensor[] x2, Tensor[] x3, float scalar) -> Tensor[] y"
  inputs:
    - name: x1
      description: The addends, a list of tensors of one dtype and any shapes
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: x2
      description: The numerators, with the length, shapes and dtype of x1
      dtype: [float16, bfloat16, float32]
      is_list: true
    - name: x3
      description: The denominators, likewise, and not zero
      dtype: [float16, bfloat16, float32]
      is_list: true
  attrs:
    - name: scalar
      description: Multiplies each quotient
      type: float
  outputs:
    - name: y
      description: One tensor per member of x1, in its shape and dtype
      dtype: [float16, bfloat16, float32]
      is_list: true
  precision_thresholds:
    float32: 0.005
    float16: 0.01
    bfloat16: 0.01
