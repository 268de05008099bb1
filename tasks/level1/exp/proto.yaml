operator:
  name: Exp
  category: Elementwise
  difficulty: L1
  description: Raises a base to a scaled and shifted tensor, element by element
  schema: "exp(Tensor x, float base=-1.0, float scale=1.0, float shift=0.0) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: base
      description: The base if positive, otherwise e
      type: float
      default: -1.0
    - name: scale
      description: Multiplies x
      type: float
      default: 1.0
    - name: shift
      description: Added after scaling
      type: float
      default: 0.0
  outputs:
    - name: y
      description: The shape and dtype of x
      dtype: [float16, bfloat16, float32]
