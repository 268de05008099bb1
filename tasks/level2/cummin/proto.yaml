operator:
  name: Cummin
  category: Reduction
  difficulty: L2
  description: The running minimum along an axis, with its position
  schema: "cummin(Tensor input, int dim) -> (Tensor values, Tensor indices)"
  inputs:
    - name: input
      description: Any shape
      dtype: [float16, bfloat16, float32, int32]
  attrs:
    - name: dim
      description: The axis, counted from the end if negative
      type: int
  outputs:
    - name: values
      description: The shape and dtype of input
      dtype: [float16, bfloat16, float32, int32]
    - name: indices
      description: The position along dim of each value, in the shape of input
      dtype: [int64]
      # Ties make many answers right, so the indices are checked against input and values instead.
      compare: false
      index_gather:
        input: input
        dim_attr: dim
        value_output: values
        prefix: true
