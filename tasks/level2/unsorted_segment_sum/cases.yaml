cases:
  - operator: UnsortedSegmentSum
    case_id: 1
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, int32]
    attrs: {num_segments: 64}
    value_range: [[-1, 1], [0, 63]]
    note: Small and aligned

  - operator: UnsortedSegmentSum
    case_id: 2
    input_shape: [[8192, 768], [8192]]
    dtype: [float16, int64]
    attrs: {num_segments: 512}
    value_range: [[-2, 2], [0, 511]]
    note: Gradient of BERT position embeddings

  - operator: UnsortedSegmentSum
    case_id: 3
    input_shape: [[8192, 4096], [8192]]
    dtype: [bfloat16, int32]
    attrs: {num_segments: 2048}
    value_range: [[-1, 1], [0, 2047]]
    note: Largest, combining expert outputs

  - operator: UnsortedSegmentSum
    case_id: 4
    input_shape: [[131072, 64], [131072]]
    dtype: [float32, int64]
    attrs: {num_segments: 16384}
    value_range: [[-1, 1], [0, 16383]]
    note: Summing graph messages

  - operator: UnsortedSegmentSum
    case_id: 5
    input_shape: [[65536, 128], [65536]]
    dtype: [float16, int32]
    attrs: {num_segments: 256}
    value_range: [[-4, 4], [0, 255]]
    note: Pooling nodes by graph

  - operator: UnsortedSegmentSum
    case_id: 6
    input_shape: [[2097143], [2097143]]
    dtype: [float32, int32]
    attrs: {num_segments: 1000}
    value_range: [[-0.1, 0.1], [0, 999]]
    note: Rank 1, prime length

  - operator: UnsortedSegmentSum
    case_id: 7
    input_shape: [[1048576], [1048576]]
    dtype: [int32, int64]
    attrs: {num_segments: 16384}
    value_range: [[-1000, 1000], [0, 16383]]
    note: Weighted histogram

  - operator: UnsortedSegmentSum
    case_id: 8
    input_shape: [[4099, 1021], [4099]]
    dtype: [bfloat16, int64]
    attrs: {num_segments: 1}
    value_range: [[-3, 3], [0, 0]]
    note: One segment

  - operator: UnsortedSegmentSum
    case_id: 9
    input_shape: [[2, 1048583], [2]]
    dtype: [float16, int32]
    attrs: {num_segments: 3}
    value_range: [[-5, 5], [0, 2]]
    note: Two long rows

  - operator: UnsortedSegmentSum
    case_id: 10
    input_shape: [[1021, 1031], [1021]]
    dtype: [float32, int64]
    attrs: {num_segments: 4093}
    value_range: [[-10, 10], [0, 4092]]
    note: More segments than rows

  - operator: UnsortedSegmentSum
    case_id: 11
    input_shape: [[127, 129, 131], [127]]
    dtype: [bfloat16, int32]
    attrs: {num_segments: 13}
    value_range: [[-8, 8], [0, 12]]
    note: Odd extents

  - operator: UnsortedSegmentSum
    case_id: 12
    input_shape: [[61, 7, 13, 3, 67], [61]]
    dtype: [float32, int32]
    attrs: {num_segments: 17}
    value_range: [[-1, 1], [0, 16]]
    note: Rank 5

  - operator: UnsortedSegmentSum
    case_id: 13
    input_shape: [[2047, 513], [2047]]
    dtype: [int32, int32]
    attrs: {num_segments: 31}
    value_range: [[-10000000, 10000000], [0, 30]]
    note: Sums that float32 would round

  - operator: UnsortedSegmentSum
    case_id: 14
    input_shape: [[1025, 1025], [1025]]
    dtype: [int64, int64]
    attrs: {num_segments: 100}
    value_range: [[-10000000000000000, 10000000000000000], [0, 99]]
    note: Sums that float64 would round

  - operator: UnsortedSegmentSum
    case_id: 15
    input_shape: [[349529, 3], [349529]]
    dtype: [float16, int32]
    attrs: {num_segments: 257}
    value_range: [[-1, 3], [0, 256]]
    note: Short rows, sums that stall in float16

  - operator: UnsortedSegmentSum
    case_id: 16
    input_shape: [[16384, 256], [16384]]
    dtype: [bfloat16, int64]
    attrs: {num_segments: 1024}
    value_range: [[-0.5, 1], [500, 507]]
    note: Only a few segments in use

  - operator: UnsortedSegmentSum
    case_id: 17
    input_shape: [[4096, 512], [4096]]
    dtype: [float32, int32]
    attrs: {num_segments: 512}
    value_range: [[100000.0, 10000000.0], [0, 511]]
    note: Beyond the range of float16

  - operator: UnsortedSegmentSum
    case_id: 18
    input_shape: [[1024, 1024], [1024]]
    dtype: [float32, int64]
    attrs: {num_segments: 128}
    value_range: [[-.inf, .inf], [0, 127]]
    note: Infinities, which may cancel to NaN

  - operator: UnsortedSegmentSum
    case_id: 19
    input_shape: [[1031, 1033], [1031]]
    dtype: [float16, int32]
    attrs: {num_segments: 1024}
    value_range: [[.nan, .nan], [0, 1023]]
    note: NaN

  - operator: UnsortedSegmentSum
    case_id: 20
    input_shape: [[1024, 1024], [1024]]
    dtype: [bfloat16, int32]
    attrs: {num_segments: 32}
    value_range: [[0, 0], [0, 31]]
    note: All zero
