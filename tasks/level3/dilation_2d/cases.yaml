cases:
  - operator: Dilation2D
    case_id: 1
    input_shape: [[2, 64, 64, 64], [3, 3, 64]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Small and aligned

  - operator: Dilation2D
    case_id: 2
    input_shape: [[4, 56, 56, 256], [3, 3, 256]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: ResNet stage, unpadded

  - operator: Dilation2D
    case_id: 3
    input_shape: [[4, 256, 256, 64], [3, 3, 64]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Largest; the only padding comes after

  - operator: Dilation2D
    case_id: 4
    input_shape: [[4, 112, 112, 64], [3, 3, 64]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 1, 1, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Strided and unpadded

  - operator: Dilation2D
    case_id: 5
    input_shape: [[2, 28, 28, 512], [5, 5, 512]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Most channels

  - operator: Dilation2D
    case_id: 6
    input_shape: [[2, 65, 65, 256], [3, 3, 256]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 2, 2, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Atrous, as in DeepLab

  - operator: Dilation2D
    case_id: 7
    input_shape: [[1, 17, 19, 17], [3, 3, 17]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Smallest, with prime extents

  - operator: Dilation2D
    case_id: 8
    input_shape: [[3, 61, 67, 31], [5, 5, 31]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Prime extents, strided

  - operator: Dilation2D
    case_id: 9
    input_shape: [[2, 47, 53, 127], [3, 3, 127]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 3, 3, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Prime extents at rate 3

  - operator: Dilation2D
    case_id: 10
    input_shape: [[2, 64, 48, 96], [5, 5, 96]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 4, 4, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Widest window

  - operator: Dilation2D
    case_id: 11
    input_shape: [[2, 96, 75, 33], [3, 5, 33]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 1, 1], rates: [1, 1, 2, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: The axes differ in everything

  - operator: Dilation2D
    case_id: 12
    input_shape: [[2, 73, 90, 65], [5, 3, 65]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 2, 1], rates: [1, 3, 1, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: The axes differ the other way

  - operator: Dilation2D
    case_id: 13
    input_shape: [[2, 64, 64, 128], [3, 3, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 2, 2, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: true, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: ceil_mode adds no window

  - operator: Dilation2D
    case_id: 14
    input_shape: [[16, 7, 9, 255], [5, 5, 255]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 3, 3, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: true, data_format: NHWC}
    value_range: [[-4, 4], [-1, 1]]
    note: Window larger than the image

  - operator: Dilation2D
    case_id: 15
    input_shape: [[2, 48, 48, 128], [3, 3, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-100, -10], [-1, 1]]
    note: Negative values, which zero padding would hide

  - operator: Dilation2D
    case_id: 16
    input_shape: [[2, 40, 56, 96], [3, 3, 96]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 2, 2, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-30000, 30000], [-30000, 30000]]
    note: Large values

  - operator: Dilation2D
    case_id: 17
    input_shape: [[1, 61, 64, 128], [3, 3, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-.inf, .inf], [-1, 1]]
    note: Infinite pixels

  - operator: Dilation2D
    case_id: 18
    input_shape: [[2, 32, 32, 128], [3, 3, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[-4, 4], [-.inf, .inf]]
    note: Infinite taps give NaN over the padding

  - operator: Dilation2D
    case_id: 19
    input_shape: [[2, 64, 64, 64], [3, 3, 64]]
    dtype: [float16, float16]
    attrs: {strides: [1, 1, 1, 1], rates: [1, 1, 1, 1], padding_mode: SAME, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[.nan, .nan], [-1, 1]]
    note: NaN

  - operator: Dilation2D
    case_id: 20
    input_shape: [[2, 32, 32, 128], [5, 5, 128]]
    dtype: [float16, float16]
    attrs: {strides: [1, 2, 2, 1], rates: [1, 1, 1, 1], padding_mode: VALID, pads: [0, 0, 0, 0], ceil_mode: false, data_format: NHWC}
    value_range: [[0, 0], [0, 0]]
    note: All zero
