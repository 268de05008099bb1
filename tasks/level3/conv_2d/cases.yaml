cases:
  - operator: Conv2D
    case_id: 1
    input_shape: [[2, 32, 32, 32], [32, 32, 3, 3], [32]]
    dtype: [float16, float16, float16]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.5, 0.5]]
    note: Small and aligned

  - operator: Conv2D
    case_id: 2
    input_shape: [[8, 64, 56, 56], [64, 64, 3, 3], [64]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[0, 2], [-0.1, 0.1], [-0.5, 0.5]]
    note: ResNet, first stage

  - operator: Conv2D
    case_id: 3
    input_shape: [[4, 128, 56, 56], [128, 128, 3, 3], [128]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [2, 2], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[0, 2], [-0.09, 0.09], [-0.5, 0.5]]
    note: ResNet, downsampling

  - operator: Conv2D
    case_id: 4
    input_shape: [[2, 256, 14, 14], [256, 256, 3, 3], [256]]
    dtype: [float16, float16, float16]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[0, 2], [-0.06, 0.06], [-0.5, 0.5]]
    note: ResNet, third stage

  - operator: Conv2D
    case_id: 5
    input_shape: [[2, 512, 13, 13], [512, 512, 3, 3], [512]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.04, 0.04], [-0.5, 0.5]]
    note: YOLO, coarsest grid

  - operator: Conv2D
    case_id: 6
    input_shape: [[2, 2048, 13, 13], [2048, 2048, 1, 1], [2048]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.07, 0.07], [-0.5, 0.5]]
    note: Most channels, pointwise

  - operator: Conv2D
    case_id: 7
    input_shape: [[2, 1024, 14, 14], [1024, 1024, 1, 1], [1024]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.09, 0.09], [-0.5, 0.5]]
    note: Pointwise

  - operator: Conv2D
    case_id: 8
    input_shape: [[4, 256, 28, 28], [256, 256, 1, 1], [256]]
    dtype: [float16, float16, float16]
    attrs: {strides: [2, 2], pads: [0, 0, 0, 0], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.5, 0.5]]
    note: Pointwise shortcut with a stride

  - operator: Conv2D
    case_id: 9
    input_shape: [[2, 64, 128, 128], [64, 64, 3, 3], [64]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [0, 0, 0, 0], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.1, 0.1], [-0.5, 0.5]]
    note: U-Net, largest image, no padding

  - operator: Conv2D
    case_id: 10
    input_shape: [[2, 256, 33, 33], [256, 256, 3, 3], [256]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [2, 2, 2, 2], dilations: [2, 2]}
    value_range: [[-1, 1], [-0.06, 0.06], [-0.5, 0.5]]
    note: DeepLab, dilation 2

  - operator: Conv2D
    case_id: 11
    input_shape: [[2, 48, 65, 65], [48, 48, 3, 3], [48]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [1, 1], pads: [3, 3, 3, 3], dilations: [3, 3]}
    value_range: [[-1, 1], [-0.1, 0.1], [-0.5, 0.5]]
    note: Dilation 3

  - operator: Conv2D
    case_id: 12
    input_shape: [[4, 96, 27, 27], [96, 96, 5, 5], [96]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [2, 2, 2, 2], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.06, 0.06], [-0.5, 0.5]]
    note: 5 by 5 filter

  - operator: Conv2D
    case_id: 13
    input_shape: [[3, 7, 127, 113], [7, 7, 5, 5], [7]]
    dtype: [float16, float16, float16]
    attrs: {strides: [2, 2], pads: [2, 2, 2, 2], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.5, 0.5]]
    note: Fewest channels, prime extents

  - operator: Conv2D
    case_id: 14
    input_shape: [[5, 31, 37, 53], [31, 31, 3, 3], [31]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [1, 2], pads: [1, 1, 0, 0], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.5, 0.5]]
    note: Prime extents, unlike strides

  - operator: Conv2D
    case_id: 15
    input_shape: [[3, 67, 29, 41], [67, 67, 3, 5], [67]]
    dtype: [float32, float32, float32]
    attrs: {strides: [2, 1], pads: [1, 1, 4, 4], dilations: [3, 2]}
    value_range: [[-1, 1], [-0.09, 0.09], [-0.5, 0.5]]
    note: Every attribute differs between the axes

  - operator: Conv2D
    case_id: 16
    input_shape: [[7, 17, 19, 23], [17, 17, 3, 3], [17]]
    dtype: [float16, float16, float16]
    attrs: {strides: [1, 1], pads: [3, 3, 3, 3], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.5, 0.5]]
    note: Padding so wide that the border is the bias

  - operator: Conv2D
    case_id: 17
    input_shape: [[2, 129, 17, 17], [129, 129, 1, 5], [129]]
    dtype: [float16, float16, float16]
    attrs: {strides: [1, 1], pads: [0, 0, 2, 2], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.1, 0.1], [-0.5, 0.5]]
    note: Factorised filter, odd channels

  - operator: Conv2D
    case_id: 18
    input_shape: [[8, 16, 31, 31], [16, 16, 3, 3], [16]]
    dtype: [float32, float32, float32]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[-.inf, .inf], [0.01, 0.2], [-0.5, 0.5]]
    note: Infinities in two images, positive weights

  - operator: Conv2D
    case_id: 19
    input_shape: [[2, 40, 24, 24], [40, 40, 3, 3], [40]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[-1, 1], [-0.2, 0.2], [.nan, .nan]]
    note: NaN in the bias of some channels

  - operator: Conv2D
    case_id: 20
    input_shape: [[2, 24, 48, 48], [24, 24, 3, 3], [24]]
    dtype: [float16, float16, float16]
    attrs: {strides: [1, 1], pads: [1, 1, 1, 1], dilations: [1, 1]}
    value_range: [[0, 0], [-0.2, 0.2], [-0.5, 0.5]]
    note: All-zero images
