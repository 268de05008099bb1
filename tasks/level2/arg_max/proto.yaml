operator:
  name: ArgMax
  category: SortSelect
  difficulty: L2
  description: The position of the largest element along an axis
  schema: "arg_max(Tensor input, int dim, bool keepdim=false) -> Tensor indices"
  inputs:
    - name: input
      description: Any shape
      dtype: [float16, bfloat16, float32, int32, int64]
  attrs:
    - name: dim
      description: The axis, counted from the end if negative
      type: int
    - name: keepdim
      description: Whether the axis stays, with extent 1
      type: bool
      default: false
  outputs:
    - name: indices
      description: The shape of input without dim, or with extent 1 on it if keepdim
      dtype: [int64]
      # Ties make many answers right, so the indices are checked against the input instead.
      compare: false
      index_gather:
        input: input
        dim_attr: dim
        keepdim_attr: keepdim
        value_reduce: amax
