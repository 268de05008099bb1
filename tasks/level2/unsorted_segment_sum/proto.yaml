operator:
  name: UnsortedSegmentSum
  category: ScatterUpdate
  difficulty: L2
  description: Sums the rows that share a segment id
  schema: "unsorted_segment_sum(Tensor data, Tensor segment_ids, int num_segments) -> Tensor y"
  inputs:
    - name: data
      description: Shape [N, ...]
      dtype: [float16, bfloat16, float32, int32, int64]
    - name: segment_ids
      description: Shape [N], with values in [0, num_segments)
      dtype: [int32, int64]
  attrs:
    - name: num_segments
      description: The number of output rows
      type: int
  outputs:
    - name: y
      description: Shape [num_segments, ...], in the dtype of data
      dtype: [float16, bfloat16, float32, int32, int64]
  precision_thresholds:
    float32: 0.001
