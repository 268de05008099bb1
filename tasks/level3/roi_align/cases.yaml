cases:
  - operator: ROIAlign
    case_id: 1
    input_shape: [[2, 128, 32, 32], [64, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.0625, sampling_ratio: 2, aligned: false}
    value_range: [[-1, 1], [0, 1]]
    note: Small and aligned

  - operator: ROIAlign
    case_id: 2
    input_shape: [[2, 256, 64, 64], [256, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.125, sampling_ratio: 2, aligned: true}
    value_range: [[-2, 2], [0, 1]]
    note: Box head of Mask R-CNN

  - operator: ROIAlign
    case_id: 3
    input_shape: [[2, 256, 128, 128], [128, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.25, sampling_ratio: 2, aligned: true}
    value_range: [[0, 4], [0, 1]]
    note: Largest, the finest pyramid level

  - operator: ROIAlign
    case_id: 4
    input_shape: [[2, 256, 50, 68], [100, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 14, outputWidth: 14, spatial_scale: 0.0625, sampling_ratio: 2, aligned: false}
    value_range: [[-3, 3], [0, 1]]
    note: Mask head

  - operator: ROIAlign
    case_id: 5
    input_shape: [[2, 256, 50, 84], [128, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.0625, sampling_ratio: 0, aligned: true}
    value_range: [[-1, 1], [0, 1]]
    note: Adaptive sampling, as in Detectron2

  - operator: ROIAlign
    case_id: 6
    input_shape: [[2, 1023, 38, 50], [50, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.0625, sampling_ratio: -1, aligned: false}
    value_range: [[-2, 2], [0, 1]]
    note: Most channels

  - operator: ROIAlign
    case_id: 7
    input_shape: [[4, 128, 56, 56], [50, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 28, outputWidth: 28, spatial_scale: 0.25, sampling_ratio: 1, aligned: true}
    value_range: [[-1, 1], [0, 1]]
    note: Largest output

  - operator: ROIAlign
    case_id: 8
    input_shape: [[2, 512, 32, 32], [128, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 1, outputWidth: 1, spatial_scale: 0.125, sampling_ratio: -1, aligned: false}
    value_range: [[0, 2], [0, 1]]
    note: One cell averages the box

  - operator: ROIAlign
    case_id: 9
    input_shape: [[3, 127, 31, 37], [53, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.5, sampling_ratio: 2, aligned: true}
    value_range: [[-10, 10], [0, 1]]
    note: Prime extents

  - operator: ROIAlign
    case_id: 10
    input_shape: [[2, 257, 61, 47], [101, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 5, outputWidth: 11, spatial_scale: 0.25, sampling_ratio: -1, aligned: true}
    value_range: [[-4, 4], [0, 1]]
    note: Prime extents and unequal outputs

  - operator: ROIAlign
    case_id: 11
    input_shape: [[3, 129, 33, 127], [75, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 9, outputWidth: 3, spatial_scale: 1.0, sampling_ratio: -1, aligned: false}
    value_range: [[-1, 1], [0, 1]]
    note: Wide maps at scale 1

  - operator: ROIAlign
    case_id: 12
    input_shape: [[2, 255, 63, 65], [99, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.3, sampling_ratio: 3, aligned: true}
    value_range: [[-5, 5], [0, 1]]
    note: A scale that is not a power of two

  - operator: ROIAlign
    case_id: 13
    input_shape: [[4, 192, 48, 48], [200, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 1, outputWidth: 7, spatial_scale: 0.5, sampling_ratio: 4, aligned: false}
    value_range: [[-1, 1], [0, 1]]
    note: Sixteen samples a cell

  - operator: ROIAlign
    case_id: 14
    input_shape: [[2, 160, 96, 40], [128, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 1, spatial_scale: 0.125, sampling_ratio: 1, aligned: false}
    value_range: [[-1, 1], [0, 1]]
    note: One sample a cell

  - operator: ROIAlign
    case_id: 15
    input_shape: [[2, 131, 31, 31], [64, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 14, outputWidth: 14, spatial_scale: 0.0625, sampling_ratio: -1, aligned: true}
    value_range: [[-3, -1], [0, 1]]
    note: Cells smaller than a pixel

  - operator: ROIAlign
    case_id: 16
    input_shape: [[2, 128, 64, 64], [96, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 1.0, sampling_ratio: 2, aligned: true}
    value_range: [[-30000, 30000], [0, 1]]
    note: Large values

  - operator: ROIAlign
    case_id: 17
    input_shape: [[2, 144, 40, 56], [80, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.25, sampling_ratio: 2, aligned: false}
    value_range: [[-0.01, 0.01], [0, 1]]
    note: Small values

  - operator: ROIAlign
    case_id: 18
    input_shape: [[2, 130, 32, 32], [64, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 4, outputWidth: 4, spatial_scale: 0.25, sampling_ratio: 2, aligned: false}
    value_range: [[-.inf, .inf], [0, 1]]
    note: Infinities

  - operator: ROIAlign
    case_id: 19
    input_shape: [[2, 128, 32, 48], [64, 5]]
    dtype: [float16, float16]
    attrs: {outputHeight: 8, outputWidth: 8, spatial_scale: 0.25, sampling_ratio: 1, aligned: false}
    value_range: [[.nan, .nan], [0, 1]]
    note: NaN in most cells

  - operator: ROIAlign
    case_id: 20
    input_shape: [[2, 128, 32, 32], [50, 5]]
    dtype: [float32, float32]
    attrs: {outputHeight: 7, outputWidth: 7, spatial_scale: 0.125, sampling_ratio: -1, aligned: true}
    value_range: [[0, 0], [0, 1]]
    note: All zero
