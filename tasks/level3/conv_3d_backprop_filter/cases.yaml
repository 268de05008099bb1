cases:
  - operator: Conv3DBackpropFilter
    case_id: 1
    input_shape: [[2, 16, 8, 16, 16], [2, 32, 8, 16, 16]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [32, 16, 3, 3, 3]}
    value_range: [[-1, 1], [-0.01, 0.01]]
    note: Small and aligned

  - operator: Conv3DBackpropFilter
    case_id: 2
    input_shape: [[2, 64, 8, 56, 56], [2, 64, 8, 56, 56]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [64, 64, 3, 3, 3]}
    value_range: [[0, 2], [-0.002, 0.002]]
    note: 3D ResNet, first stage

  - operator: Conv3DBackpropFilter
    case_id: 3
    input_shape: [[2, 64, 8, 56, 56], [2, 128, 4, 28, 28]]
    dtype: [float16, float16]
    attrs: {strides: [2, 2, 2], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [128, 64, 3, 3, 3]}
    value_range: [[0, 2], [-0.004, 0.004]]
    note: 3D ResNet, downsampling

  - operator: Conv3DBackpropFilter
    case_id: 4
    input_shape: [[2, 128, 4, 14, 14], [2, 256, 4, 14, 14]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [256, 128, 3, 3, 3]}
    value_range: [[-1, 1], [-0.02, 0.02]]
    note: C3D, most channels

  - operator: Conv3DBackpropFilter
    case_id: 5
    input_shape: [[4, 128, 8, 28, 28], [4, 256, 8, 28, 28]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 1, 1], groups: 1, filter_size: [256, 128, 1, 1, 1]}
    value_range: [[-1, 1], [-0.004, 0.004]]
    note: Pointwise

  - operator: Conv3DBackpropFilter
    case_id: 6
    input_shape: [[4, 64, 8, 28, 28], [4, 128, 4, 14, 14]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [2, 2, 2], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 1, 1], groups: 1, filter_size: [128, 64, 1, 1, 1]}
    value_range: [[-1, 1], [-0.01, 0.01]]
    note: Pointwise shortcut with a stride

  - operator: Conv3DBackpropFilter
    case_id: 7
    input_shape: [[2, 8, 16, 128, 128], [2, 16, 16, 128, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [16, 8, 3, 3, 3]}
    value_range: [[-1, 1], [-0.001, 0.001]]
    note: 3D U-Net, largest volume

  - operator: Conv3DBackpropFilter
    case_id: 8
    input_shape: [[2, 16, 8, 32, 32], [2, 16, 8, 32, 32]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [2, 2, 2, 2, 2, 2], dilations: [1, 1, 1], groups: 1, filter_size: [16, 16, 5, 5, 5]}
    value_range: [[-1, 1], [-0.005, 0.005]]
    note: V-Net, filter side 5

  - operator: Conv3DBackpropFilter
    case_id: 9
    input_shape: [[2, 64, 8, 28, 28], [2, 144, 8, 28, 28]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [0, 0, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 1, filter_size: [144, 64, 1, 3, 3]}
    value_range: [[-1, 1], [-0.006, 0.006]]
    note: R(2+1)D, spatial half

  - operator: Conv3DBackpropFilter
    case_id: 10
    input_shape: [[3, 96, 16, 28, 28], [3, 64, 16, 28, 28]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 0, 0, 0, 0], dilations: [1, 1, 1], groups: 1, filter_size: [64, 96, 3, 1, 1]}
    value_range: [[-1, 1], [-0.004, 0.004]]
    note: R(2+1)D, temporal half

  - operator: Conv3DBackpropFilter
    case_id: 11
    input_shape: [[2, 64, 8, 28, 28], [2, 64, 8, 28, 28]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 64, filter_size: [64, 1, 3, 3, 3]}
    value_range: [[-1, 1], [-0.006, 0.006]]
    note: Depthwise

  - operator: Conv3DBackpropFilter
    case_id: 12
    input_shape: [[2, 128, 4, 14, 14], [2, 256, 4, 7, 7]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 2, 2], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 64, filter_size: [256, 2, 3, 3, 3]}
    value_range: [[-1, 1], [-0.04, 0.04]]
    note: 64 groups of two inputs and four outputs

  - operator: Conv3DBackpropFilter
    case_id: 13
    input_shape: [[3, 34, 7, 19, 23], [3, 62, 5, 17, 21]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 1, 1], groups: 2, filter_size: [62, 17, 3, 3, 3]}
    value_range: [[-1, 1], [-0.01, 0.01]]
    note: Two groups of prime size, no padding

  - operator: Conv3DBackpropFilter
    case_id: 14
    input_shape: [[2, 32, 9, 33, 33], [2, 32, 9, 33, 33]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [2, 2, 2, 2, 2, 2], dilations: [2, 2, 2], groups: 1, filter_size: [32, 32, 3, 3, 3]}
    value_range: [[-1, 1], [-0.005, 0.005]]
    note: Dilation 2

  - operator: Conv3DBackpropFilter
    case_id: 15
    input_shape: [[5, 7, 17, 61, 67], [5, 14, 9, 31, 34]]
    dtype: [float16, float16]
    attrs: {strides: [2, 2, 2], pads: [2, 2, 2, 2, 2, 2], dilations: [1, 1, 1], groups: 1, filter_size: [14, 7, 5, 5, 5]}
    value_range: [[-1, 1], [-0.003, 0.003]]
    note: Fewest channels, prime extents

  - operator: Conv3DBackpropFilter
    case_id: 16
    input_shape: [[3, 13, 11, 37, 31], [3, 29, 11, 14, 16]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 2, 2], pads: [2, 2, 1, 1, 0, 0], dilations: [2, 3, 1], groups: 1, filter_size: [29, 13, 3, 5, 1]}
    value_range: [[-1, 1], [-0.008, 0.008]]
    note: Attributes differ between the axes

  - operator: Conv3DBackpropFilter
    case_id: 17
    input_shape: [[2, 17, 5, 13, 13], [2, 19, 3, 17, 13]]
    dtype: [float16, float16]
    attrs: {strides: [2, 1, 1], pads: [1, 1, 3, 3, 2, 2], dilations: [1, 1, 2], groups: 1, filter_size: [19, 17, 3, 3, 3]}
    value_range: [[-200, 200], [-0.002, 0.002]]
    note: Wide padding, large activations

  - operator: Conv3DBackpropFilter
    case_id: 18
    input_shape: [[2, 20, 4, 16, 16], [2, 24, 2, 14, 14]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 1, 1], groups: 1, filter_size: [24, 20, 3, 3, 3]}
    value_range: [[-.inf, .inf], [0.001, 0.02]]
    note: Infinities in four channels, positive gradients

  - operator: Conv3DBackpropFilter
    case_id: 19
    input_shape: [[2, 16, 5, 13, 13], [2, 16, 1, 1, 1]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [0, 0, 0, 0, 0, 0], dilations: [1, 3, 3], groups: 1, filter_size: [16, 16, 5, 5, 5]}
    value_range: [[.nan, .nan], [-1, 1]]
    note: NaN, one window per sample

  - operator: Conv3DBackpropFilter
    case_id: 20
    input_shape: [[2, 24, 4, 24, 24], [2, 48, 4, 24, 24]]
    dtype: [bfloat16, bfloat16]
    attrs: {strides: [1, 1, 1], pads: [1, 1, 1, 1, 1, 1], dilations: [1, 1, 1], groups: 2, filter_size: [48, 12, 3, 3, 3]}
    value_range: [[0, 0], [-0.1, 0.1]]
    note: All-zero activations
