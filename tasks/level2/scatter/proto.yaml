operator:
  name: Scatter
  category: ScatterUpdate
  difficulty: L2
  description: Writes or combines updates into a copy of a tensor, at given positions along an axis
  schema: "scatter(Tensor data, int dim, Tensor indices, Tensor updates, str? reduce=None) -> Tensor y"
  inputs:
    - name: data
      description: Any shape
      dtype: [float16, bfloat16, float32, int32, int64]
    - name: indices
      description: Positions along dim, with the rank of data and no larger than it on any axis
      dtype: [int32, int64]
    - name: updates
      description: The shape of indices and the dtype of data
      dtype: [float16, bfloat16, float32, int32, int64]
  attrs:
    - name: dim
      description: The axis, counted from the end if negative
      type: int
    - name: reduce
      description: None or "update" to overwrite, else "add", "multiply", "amin" or "amax"
      type: str?
      default: null
  outputs:
    - name: y
      description: The shape and dtype of data
      dtype: [float16, bfloat16, float32, int32, int64]
