cases:
  - operator: AdaptiveAvgPool3D
    case_id: 1
    input_shape: [[2, 32, 16, 32, 32]]
    dtype: [float32]
    attrs: {output_size: [8, 16, 16]}
    value_range: [[0.5, 4]]
    note: Small and aligned

  - operator: AdaptiveAvgPool3D
    case_id: 2
    input_shape: [[2, 64, 16, 64, 64]]
    dtype: [float16]
    attrs: {output_size: [8, 16, 16]}
    value_range: [[-4, 4]]
    note: Aligned

  - operator: AdaptiveAvgPool3D
    case_id: 3
    input_shape: [[2, 64, 32, 64, 64]]
    dtype: [bfloat16]
    attrs: {output_size: [16, 32, 32]}
    value_range: [[-2, 2]]
    note: Halves every axis

  - operator: AdaptiveAvgPool3D
    case_id: 4
    input_shape: [[2, 32, 32, 128, 128]]
    dtype: [float16]
    attrs: {output_size: [8, 32, 32]}
    value_range: [[-1, 1]]
    note: Largest

  - operator: AdaptiveAvgPool3D
    case_id: 5
    input_shape: [[8, 2048, 4, 7, 7]]
    dtype: [float16]
    attrs: {output_size: [1, 1, 1]}
    value_range: [[-3, 3]]
    note: Global pooling of a 3D ResNet-50

  - operator: AdaptiveAvgPool3D
    case_id: 6
    input_shape: [[8, 512, 8, 14, 14]]
    dtype: [bfloat16]
    attrs: {output_size: [1, 1, 1]}
    value_range: [[-3, 3]]
    note: Global pooling

  - operator: AdaptiveAvgPool3D
    case_id: 7
    input_shape: [[4, 256, 16, 14, 14]]
    dtype: [float32]
    attrs: {output_size: [16, 1, 1]}
    value_range: [[0, 6]]
    note: Pools space and keeps time

  - operator: AdaptiveAvgPool3D
    case_id: 8
    input_shape: [[2, 96, 16, 56, 56]]
    dtype: [bfloat16]
    attrs: {output_size: [1, 56, 56]}
    value_range: [[-5, 5]]
    note: Pools time and keeps space

  - operator: AdaptiveAvgPool3D
    case_id: 9
    input_shape: [[1, 7, 13, 31, 37]]
    dtype: [float32]
    attrs: {output_size: [5, 7, 11]}
    value_range: [[1, 100]]
    note: Smallest, with prime extents

  - operator: AdaptiveAvgPool3D
    case_id: 10
    input_shape: [[3, 17, 19, 61, 67]]
    dtype: [float16]
    attrs: {output_size: [7, 13, 17]}
    value_range: [[-10, 10]]
    note: Prime extents and overlapping cells

  - operator: AdaptiveAvgPool3D
    case_id: 11
    input_shape: [[2, 31, 15, 45, 63]]
    dtype: [bfloat16]
    attrs: {output_size: [4, 14, 20]}
    value_range: [[-100, 100]]
    note: Odd extents

  - operator: AdaptiveAvgPool3D
    case_id: 12
    input_shape: [[2, 33, 21, 65, 65]]
    dtype: [float32]
    attrs: {output_size: [20, 64, 64]}
    value_range: [[-1, 1]]
    note: Outputs one short of the input

  - operator: AdaptiveAvgPool3D
    case_id: 13
    input_shape: [[2, 48, 5, 17, 19]]
    dtype: [float16]
    attrs: {output_size: [12, 40, 64]}
    value_range: [[-8, 8]]
    note: Outputs exceed the input

  - operator: AdaptiveAvgPool3D
    case_id: 14
    input_shape: [[2, 24, 7, 96, 23]]
    dtype: [float32]
    attrs: {output_size: [16, 5, 23]}
    value_range: [[-9, -1]]
    note: One axis grows, one shrinks and one stays

  - operator: AdaptiveAvgPool3D
    case_id: 15
    input_shape: [[1, 4, 96, 127, 129]]
    dtype: [float32]
    attrs: {output_size: [2, 3, 1]}
    value_range: [[0, 2]]
    note: Few large boxes

  - operator: AdaptiveAvgPool3D
    case_id: 16
    input_shape: [[2, 16, 24, 48, 48]]
    dtype: [float16]
    attrs: {output_size: [6, 12, 12]}
    value_range: [[-1000, 1000]]
    note: Large values

  - operator: AdaptiveAvgPool3D
    case_id: 17
    input_shape: [[2, 16, 24, 40, 56]]
    dtype: [bfloat16]
    attrs: {output_size: [9, 15, 21]}
    value_range: [[-0.01, 0.01]]
    note: Small values

  - operator: AdaptiveAvgPool3D
    case_id: 18
    input_shape: [[1, 13, 17, 64, 64]]
    dtype: [float32]
    attrs: {output_size: [8, 24, 24]}
    value_range: [[-.inf, .inf]]
    note: Infinities

  - operator: AdaptiveAvgPool3D
    case_id: 19
    input_shape: [[2, 16, 16, 48, 48]]
    dtype: [float16]
    attrs: {output_size: [16, 32, 24]}
    value_range: [[.nan, .nan]]
    note: NaN in most boxes

  - operator: AdaptiveAvgPool3D
    case_id: 20
    input_shape: [[2, 16, 16, 32, 32]]
    dtype: [bfloat16]
    attrs: {output_size: [4, 4, 4]}
    value_range: [[0, 0]]
    note: All zero
