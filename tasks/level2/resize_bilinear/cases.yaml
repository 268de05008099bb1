cases:
  - operator: ResizeBilinear
    case_id: 1
    input_shape: [[2, 16, 128, 128]]
    dtype: [float32]
    attrs: {output_size: [256, 256], align_corners: false}
    value_range: [[-0.5, 0.5]]
    note: Doubling by size

  - operator: ResizeBilinear
    case_id: 2
    input_shape: [[2, 256, 64, 64]]
    dtype: [float16]
    attrs: {align_corners: false, scale_factor: [2.0, 2.0]}
    value_range: [[0, 4]]
    note: Feature pyramid step

  - operator: ResizeBilinear
    case_id: 3
    input_shape: [[8, 3, 1080, 1920]]
    dtype: [float16]
    attrs: {output_size: [224, 224], align_corners: false}
    value_range: [[0, 255]]
    note: Largest input, video frames to a classifier

  - operator: ResizeBilinear
    case_id: 4
    input_shape: [[1, 19, 128, 256]]
    dtype: [bfloat16]
    attrs: {output_size: [1024, 1024], align_corners: false}
    value_range: [[-8, 8]]
    note: Largest output, segmentation logits

  - operator: ResizeBilinear
    case_id: 5
    input_shape: [[2, 21, 65, 65]]
    dtype: [float32]
    attrs: {output_size: [513, 513], align_corners: true}
    value_range: [[1, 11]]
    note: DeepLab logits

  - operator: ResizeBilinear
    case_id: 6
    input_shape: [[4, 3, 480, 640]]
    dtype: [float32]
    attrs: {output_size: [384, 384], align_corners: false}
    value_range: [[0, 1]]
    note: Photographs to a square

  - operator: ResizeBilinear
    case_id: 7
    input_shape: [[2, 64, 256, 256]]
    dtype: [bfloat16]
    attrs: {align_corners: false, scale_factor: [0.5, 0.5]}
    value_range: [[-3, 3]]
    note: Halving

  - operator: ResizeBilinear
    case_id: 8
    input_shape: [[2, 31, 257, 131]]
    dtype: [float32]
    attrs: {align_corners: false, scale_factor: [0.5, 0.5]}
    value_range: [[1, 5]]
    note: Halving odd extents, where the factor is not the ratio

  - operator: ResizeBilinear
    case_id: 9
    input_shape: [[1, 32, 129, 67]]
    dtype: [float16]
    attrs: {align_corners: true, scale_factor: [0.5, 2.0]}
    value_range: [[0, 2]]
    note: Unlike factors, corners aligned

  - operator: ResizeBilinear
    case_id: 10
    input_shape: [[3, 7, 127, 131]]
    dtype: [bfloat16]
    attrs: {output_size: [251, 257], align_corners: true}
    value_range: [[1, 4]]
    note: Prime extents

  - operator: ResizeBilinear
    case_id: 11
    input_shape: [[1, 3, 1021, 1031]]
    dtype: [float32]
    attrs: {output_size: [509, 67], align_corners: true}
    value_range: [[2, 10]]
    note: Prime extents, shrinking

  - operator: ResizeBilinear
    case_id: 12
    input_shape: [[2, 13, 97, 401]]
    dtype: [float16]
    attrs: {output_size: [301, 101], align_corners: false}
    value_range: [[1, 3]]
    note: Taller and narrower

  - operator: ResizeBilinear
    case_id: 13
    input_shape: [[1, 768, 14, 14]]
    dtype: [float32]
    attrs: {output_size: [64, 64], align_corners: false}
    value_range: [[-1, 1]]
    note: Smallest, position embeddings

  - operator: ResizeBilinear
    case_id: 14
    input_shape: [[1, 1, 512, 512]]
    dtype: [bfloat16]
    attrs: {output_size: [2048, 2048], align_corners: true}
    value_range: [[0, 1]]
    note: One channel, largest sides

  - operator: ResizeBilinear
    case_id: 15
    input_shape: [[2, 8, 200, 150]]
    dtype: [float32]
    attrs: {output_size: [200, 333], align_corners: false}
    value_range: [[100, 1000]]
    note: One axis unchanged

  - operator: ResizeBilinear
    case_id: 16
    input_shape: [[2, 16, 96, 96]]
    dtype: [float16]
    attrs: {align_corners: true, scale_factor: [2.0, 2.0]}
    value_range: [[10000, 60000]]
    note: Near the float16 limit

  - operator: ResizeBilinear
    case_id: 17
    input_shape: [[4, 5, 255, 255]]
    dtype: [bfloat16]
    attrs: {output_size: [64, 64], align_corners: false}
    value_range: [[1, 9]]
    note: Shrinking without anti-aliasing

  - operator: ResizeBilinear
    case_id: 18
    input_shape: [[2, 15, 128, 128]]
    dtype: [float32]
    attrs: {align_corners: false, scale_factor: [2.0, 2.0]}
    value_range: [[-.inf, .inf]]
    note: Infinities, NaN at weight 0

  - operator: ResizeBilinear
    case_id: 19
    input_shape: [[2, 16, 256, 256]]
    dtype: [float16]
    attrs: {output_size: [128, 128], align_corners: false}
    value_range: [[.nan, .nan]]
    note: NaN

  - operator: ResizeBilinear
    case_id: 20
    input_shape: [[2, 16, 128, 128]]
    dtype: [bfloat16]
    attrs: {output_size: [192, 192], align_corners: true}
    value_range: [[0, 0]]
    note: All zero
