cases:
  - operator: DepthwiseConv2D
    case_id: 1
    input_shape: [[2, 32, 32, 32], [32, 3, 3], [32]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 32}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Small and aligned

  - operator: DepthwiseConv2D
    case_id: 2
    input_shape: [[8, 32, 112, 112], [32, 3, 3], [32]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 32}
    value_range: [[0, 2], [-0.07, 0.07], [-0.07, 0.07]]
    note: MobileNet, first block

  - operator: DepthwiseConv2D
    case_id: 3
    input_shape: [[8, 96, 112, 112], [96, 3, 3], [96]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [2, 2], padding: [1, 1], dilation: [1, 1], groups: 96}
    value_range: [[0, 6], [-0.5, 0.5], [-0.5, 0.5]]
    note: MobileNetV2, downsampling

  - operator: DepthwiseConv2D
    case_id: 4
    input_shape: [[8, 144, 56, 56], [144, 3, 3], [144]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 144}
    value_range: [[0, 6], [-0.5, 0.5], [-0.5, 0.5]]
    note: MobileNetV2, second stage

  - operator: DepthwiseConv2D
    case_id: 5
    input_shape: [[4, 240, 28, 28], [240, 5, 5], [240]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [5, 5], stride: [1, 1], padding: [2, 2], dilation: [1, 1], groups: 240}
    value_range: [[-1, 1], [-0.3, 0.3], [-0.5, 0.5]]
    note: EfficientNet, 5 by 5 filter

  - operator: DepthwiseConv2D
    case_id: 6
    input_shape: [[4, 672, 14, 14], [672, 5, 5], [672]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [5, 5], stride: [2, 2], padding: [2, 2], dilation: [1, 1], groups: 672}
    value_range: [[-1, 1], [-0.04, 0.04], [-0.07, 0.07]]
    note: EfficientNet, 5 by 5 with a stride

  - operator: DepthwiseConv2D
    case_id: 7
    input_shape: [[2, 2048, 13, 13], [2048, 3, 3], [2048]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 2048}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Most channels

  - operator: DepthwiseConv2D
    case_id: 8
    input_shape: [[4, 256, 128, 128], [256, 3, 3], [256]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [0, 0], dilation: [1, 1], groups: 256}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Largest image, no padding

  - operator: DepthwiseConv2D
    case_id: 9
    input_shape: [[2, 728, 33, 33], [728, 3, 3], [728]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [2, 2], dilation: [2, 2], groups: 728}
    value_range: [[-1, 1], [-0.07, 0.07], [-0.07, 0.07]]
    note: Xception, dilation 2

  - operator: DepthwiseConv2D
    case_id: 10
    input_shape: [[2, 304, 65, 65], [304, 3, 3], [304]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [3, 3], dilation: [3, 3], groups: 304}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Dilation 3

  - operator: DepthwiseConv2D
    case_id: 11
    input_shape: [[4, 512, 28, 28], [512, 1, 1], [512]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [1, 1], stride: [1, 1], padding: [0, 0], dilation: [1, 1], groups: 512}
    value_range: [[-1, 1], [-0.2, 0.2], [-0.07, 0.07]]
    note: One tap

  - operator: DepthwiseConv2D
    case_id: 12
    input_shape: [[3, 127, 29, 31], [127, 1, 1], [127]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [1, 1], stride: [2, 2], padding: [0, 0], dilation: [1, 1], groups: 127}
    value_range: [[-1, 1], [-2, 2], [-0.5, 0.5]]
    note: One tap with a stride

  - operator: DepthwiseConv2D
    case_id: 13
    input_shape: [[3, 7, 127, 113], [7, 5, 5], [7]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [5, 5], stride: [2, 2], padding: [2, 2], dilation: [1, 1], groups: 7}
    value_range: [[-1, 1], [-0.3, 0.3], [-0.5, 0.5]]
    note: Fewest channels, prime extents

  - operator: DepthwiseConv2D
    case_id: 14
    input_shape: [[5, 31, 37, 53], [31, 3, 3], [31]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [3, 3], stride: [1, 2], padding: [1, 0], dilation: [1, 1], groups: 31}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Prime extents, unlike strides

  - operator: DepthwiseConv2D
    case_id: 15
    input_shape: [[3, 67, 29, 41], [67, 3, 5], [67]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [3, 5], stride: [2, 1], padding: [1, 4], dilation: [3, 2], groups: 67}
    value_range: [[-1, 1], [-0.05, 0.05], [-0.07, 0.07]]
    note: Every attribute differs between the axes

  - operator: DepthwiseConv2D
    case_id: 16
    input_shape: [[7, 17, 19, 23], [17, 3, 3], [17]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [3, 3], dilation: [1, 1], groups: 17}
    value_range: [[-1, 1], [-0.5, 0.5], [-0.5, 0.5]]
    note: Padding so wide that the border is the bias

  - operator: DepthwiseConv2D
    case_id: 17
    input_shape: [[2, 129, 17, 17], [129, 1, 5], [129]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [1, 5], stride: [1, 1], padding: [0, 2], dilation: [1, 1], groups: 129}
    value_range: [[-1, 1], [-0.7, 0.7], [-0.5, 0.5]]
    note: Strip filter, odd channels

  - operator: DepthwiseConv2D
    case_id: 18
    input_shape: [[2, 16, 31, 31], [16, 3, 3], [16]]
    dtype: [float32, float32, float32]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 16}
    value_range: [[-.inf, .inf], [0.01, 0.07], [-0.07, 0.07]]
    note: Infinities, positive weights

  - operator: DepthwiseConv2D
    case_id: 19
    input_shape: [[2, 40, 24, 24], [40, 3, 1], [40]]
    dtype: [bfloat16, bfloat16, bfloat16]
    attrs: {kernelSize: [3, 1], stride: [1, 1], padding: [1, 0], dilation: [1, 1], groups: 40}
    value_range: [[.nan, .nan], [-0.9, 0.9], [-0.5, 0.5]]
    note: NaN in half of the pixels

  - operator: DepthwiseConv2D
    case_id: 20
    input_shape: [[2, 24, 48, 48], [24, 3, 3], [24]]
    dtype: [float16, float16, float16]
    attrs: {kernelSize: [3, 3], stride: [1, 1], padding: [1, 1], dilation: [1, 1], groups: 24}
    value_range: [[0, 0], [-0.5, 0.5], [-0.5, 0.5]]
    note: All-zero images
