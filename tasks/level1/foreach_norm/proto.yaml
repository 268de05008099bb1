operator:
  name: ForeachNorm
  category: Reduction
  difficulty: L1
  description: The p-norm of each tensor in a list
  schema: "foreach_norm(Tensor[] x, float scalar) -> Tensor[] y"
  inputs:
    - name: x
      description: A list of tensors of one dtype and any shapes
      dtype: [float16, bfloat16, float32]
      is_list: true
  attrs:
    - name: scalar
      description: The order p of the norm
      type: float
  outputs:
    - name: y
      description: One rank-0 tensor per member of x, in its dtype
      dtype: [float16, bfloat16, float32]
      is_list: true
