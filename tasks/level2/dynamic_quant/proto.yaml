operator:
  name: DynamicQuant
  category: FusedComposite
  difficulty: L2
  description: Quantises each row to int8 with a scale of its own
  schema: "dynamic_quant(Tensor x) -> (Tensor y, Tensor scale)"
  inputs:
    - name: x
      description: Shape [..., D], of rank 2 or more
      dtype: [float16, bfloat16]
  outputs:
    - name: y
      description: The shape of x
      dtype: [int8]
    - name: scale
      description: The shape of x without its last axis
      dtype: [float32]
  precision_thresholds:
    int8: 1
