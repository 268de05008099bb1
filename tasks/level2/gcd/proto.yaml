operator:
  name: Gcd
  category: Broadcast
  difficulty: L2
  description: The greatest common divisor of two integer tensors, with broadcasting
  schema: "gcd(Tensor x1, Tensor x2) -> Tensor y"
  inputs:
    - name: x1
      description: Any shape
      dtype: [int16, int32, int64]
    - name: x2
      description: A shape that broadcasts with that of x1, in its dtype
      dtype: [int16, int32, int64]
  outputs:
    - name: y
      description: The broadcast shape, in the dtype of x1
      dtype: [int16, int32, int64]
