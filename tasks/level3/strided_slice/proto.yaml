operator:
  name: StridedSlice
  category: LayoutTransform
  difficulty: L3
  description: Copies a strided slice, described by bit masks as in TensorFlow
  schema: "strided_slice(Tensor x, int[] begin, int[] end, int[] strides, int begin_mask, int end_mask, int ellipsis_mask, int shrink_axis_mask, int new_axis_mask) -> Tensor y"
  inputs:
    - name: x
      description: Any shape
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
  attrs:
    - name: begin
      description: The first position of each entry
      type: "int[]"
    - name: end
      description: The position before which each entry stops
      type: "int[]"
    - name: strides
      description: The positive step of each entry
      type: "int[]"
    - name: begin_mask
      description: Entries that start at 0; by default none
      type: int
      default: 0
    - name: end_mask
      description: Entries that run to the end of their axis; by default none
      type: int
      default: 0
    - name: ellipsis_mask
      description: At most one entry that stands for whole axes; by default none
      type: int
      default: 0
    - name: shrink_axis_mask
      description: Entries that pick one position and drop their axis; by default none
      type: int
      default: 0
    - name: new_axis_mask
      description: Entries that insert an axis; by default none
      type: int
      default: 0
  outputs:
    - name: y
      description: The slice, in the dtype of x
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64]
