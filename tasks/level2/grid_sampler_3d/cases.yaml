cases:
  - operator: GridSampler3D
    case_id: 1
    input_shape: [[2, 16, 16, 16, 16], [2, 16, 16, 16, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: zeros, align_corners: false}
    value_range: [[-1, 1], [-1, 1]]
    note: Small and aligned

  - operator: GridSampler3D
    case_id: 2
    input_shape: [[2, 32, 32, 32, 32], [2, 32, 32, 32, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: zeros, align_corners: false}
    value_range: [[1, 3], [-1, 1]]
    note: Aligned, float16

  - operator: GridSampler3D
    case_id: 3
    input_shape: [[2, 32, 64, 96, 96], [2, 32, 48, 48, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: border, align_corners: true}
    value_range: [[0, 4], [-1, 1]]
    note: Largest, warping a medical volume

  - operator: GridSampler3D
    case_id: 4
    input_shape: [[2, 32, 16, 64, 64], [2, 16, 64, 64, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: zeros, align_corners: false}
    value_range: [[0.5, 2], [-1, 1]]
    note: Face animation feature volume

  - operator: GridSampler3D
    case_id: 5
    input_shape: [[2, 256, 8, 16, 16], [2, 8, 16, 16, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: border, align_corners: false}
    value_range: [[0, 2], [-1, 1]]
    note: Many channels

  - operator: GridSampler3D
    case_id: 6
    input_shape: [[4, 8, 16, 16, 16], [4, 32, 32, 32, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: reflection, align_corners: false}
    value_range: [[-2, 2], [-1, 1]]
    note: More points than voxels

  - operator: GridSampler3D
    case_id: 7
    input_shape: [[1, 12, 8, 16, 64], [1, 1, 256, 256, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: border, align_corners: false}
    value_range: [[1, 5], [-1, 1]]
    note: Slicing a bilateral grid

  - operator: GridSampler3D
    case_id: 8
    input_shape: [[3, 7, 13, 17, 21], [3, 11, 19, 23, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: zeros, align_corners: true}
    value_range: [[-3, 3], [-1, 1]]
    note: Smallest, odd extents

  - operator: GridSampler3D
    case_id: 9
    input_shape: [[2, 13, 31, 37, 41], [2, 17, 19, 29, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: reflection, align_corners: true}
    value_range: [[2, 6], [-1, 1]]
    note: Prime extents

  - operator: GridSampler3D
    case_id: 10
    input_shape: [[1, 7, 127, 61, 67], [1, 31, 33, 35, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: reflection, align_corners: true}
    value_range: [[10, 100], [-1, 1]]
    note: One deep volume

  - operator: GridSampler3D
    case_id: 11
    input_shape: [[2, 64, 16, 32, 8], [2, 8, 16, 16, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: nearest, padding_mode: zeros, align_corners: false}
    value_range: [[-5, 5], [-1, 1]]
    note: Nearest

  - operator: GridSampler3D
    case_id: 12
    input_shape: [[2, 31, 17, 9, 33], [2, 15, 17, 19, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: nearest, padding_mode: border, align_corners: true}
    value_range: [[-5, 5], [-1, 1]]
    note: Nearest, with exact halves

  - operator: GridSampler3D
    case_id: 13
    input_shape: [[2, 128, 9, 11, 13], [2, 7, 9, 11, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: nearest, padding_mode: reflection, align_corners: true}
    value_range: [[-1, 1], [-1, 1]]
    note: Nearest, odd extents

  - operator: GridSampler3D
    case_id: 14
    input_shape: [[4, 32, 8, 8, 16], [4, 24, 24, 24, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: zeros, align_corners: false}
    value_range: [[1, 2], [-1, -0.75]]
    note: Near one corner, partly outside

  - operator: GridSampler3D
    case_id: 15
    input_shape: [[2, 24, 15, 17, 19], [2, 21, 23, 25, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: bilinear, padding_mode: border, align_corners: false}
    value_range: [[1, 9], [0.8, 1]]
    note: Near the far corner, clamped

  - operator: GridSampler3D
    case_id: 16
    input_shape: [[2, 16, 24, 24, 24], [2, 20, 20, 20, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: border, align_corners: true}
    value_range: [[10000, 60000], [-1, 1]]
    note: Near the float16 limit

  - operator: GridSampler3D
    case_id: 17
    input_shape: [[2, 48, 16, 32, 32], [2, 16, 24, 24, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: nearest, padding_mode: zeros, align_corners: false}
    value_range: [[-9, 9], [-1, 1]]
    note: Nearest, float16

  - operator: GridSampler3D
    case_id: 18
    input_shape: [[2, 20, 16, 16, 16], [2, 16, 16, 16, 3]]
    dtype: [float32, float32]
    attrs: {interpolation_mode: nearest, padding_mode: border, align_corners: false}
    value_range: [[-.inf, .inf], [-1, 1]]
    note: Infinite channels

  - operator: GridSampler3D
    case_id: 19
    input_shape: [[2, 16, 32, 32, 32], [2, 16, 16, 16, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: nearest, padding_mode: border, align_corners: false}
    value_range: [[.nan, .nan], [-1, -0.5]]
    note: NaN, at coordinates that no precision rounds

  - operator: GridSampler3D
    case_id: 20
    input_shape: [[2, 16, 16, 16, 16], [2, 16, 16, 16, 3]]
    dtype: [float16, float16]
    attrs: {interpolation_mode: bilinear, padding_mode: reflection, align_corners: false}
    value_range: [[0, 0], [-1, 1]]
    note: All zero
