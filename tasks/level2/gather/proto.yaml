operator:
  name: Gather
  category: IndexGather
  difficulty: L2
  description: Picks one element along an axis for each element of an index tensor
  schema: "gather(Tensor x, Tensor index, int dim=0) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32, int8, int32, int64]
    - name: index
      description: Positions along dim, with the rank of x
      dtype: [int8, int32, int64]
  attrs:
    - name: dim
      description: The indexed axis, counted from the end if negative
      type: int
      default: 0
  outputs:
    - name: y
      description: The shape of index and the dtype of x
      dtype: [float16, bfloat16, float32, int8, int32, int64]
