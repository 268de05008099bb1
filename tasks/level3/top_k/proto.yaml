operator:
  name: TopK
  category: SortSelect
  difficulty: L3
  description: The k largest or smallest elements along an axis, in order, with their positions
  schema: "top_k(Tensor x, int k, int dim, bool largest) -> (Tensor y, Tensor idx)"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
  attrs:
    - name: k
      description: How many to keep, from 1 to the extent of the axis
      type: int
    - name: dim
      description: The axis, counted from the end if negative
      type: int
    - name: largest
      description: Whether to keep the largest (the default) or the smallest
      type: bool
      default: true
  outputs:
    - name: y
      description: The values, in the shape of x with extent k on dim and in its dtype
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
    - name: idx
      description: The position along dim of each value, in the shape of y
      dtype: [int64]
      # Ties make many answers right, so the indices are checked against x and y instead.
      compare: false
      index_gather:
        input: x
        dim_attr: dim
        value_output: y
        distinct: true
