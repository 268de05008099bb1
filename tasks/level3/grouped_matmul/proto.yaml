operator:
  name: GroupedMatmul
  category: Contraction
  difficulty: L3
  description: Multiplies each group of consecutive rows by its own matrix
  schema: "grouped_matmul(Tensor x, Tensor weight, Tensor? bias, int[] group_list, int split_item=0, bool transpose_weight=False) -> Tensor[] y"
  inputs:
    - name: x
      description: Shape [M, K]
      dtype: [float16, bfloat16, float32]
    - name: weight
      description: Shape [E, K, N], or [E, N, K] if transpose_weight, in the dtype of x
      dtype: [float16, bfloat16, float32]
    - name: bias
      description: Shape [E, N], in the dtype of x or float32, or None
      dtype: [float16, bfloat16, float32]
      optional: true
  attrs:
    - name: group_list
      description: The E cumulative row ends; always given
      type: "int[]"
    - name: split_item
      description: 0 (the default) or 1 for a tensor per group, 2 or 3 for a single one
      type: int
      default: 0
    - name: transpose_weight
      description: Whether each matrix is stored as [N, K], by default false
      type: bool
      default: false
  outputs:
    - name: y
      description: A list of E tensors [rows, N], or of one tensor [M, N], in the dtype of x
      dtype: [float16, bfloat16, float32]
      is_list: true
