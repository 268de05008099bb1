cases:
  - operator: GroupedMatmulSwigluQuant
    case_id: 1
    input_shape: [[128, 256], [4, 256, 512], [4, 512], [128]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [32, 64, 96, 128]}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.004], [0.002, 0.02]]
    note: Small and aligned

  - operator: GroupedMatmulSwigluQuant
    case_id: 2
    input_shape: [[256, 7168], [4, 7168, 4096], [4, 4096], [256]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [14, 131, 231, 256]}
    value_range: [[-128, 127], [-128, 127], [0.00017, 0.0007], [0.002, 0.02]]
    note: DeepSeek experts

  - operator: GroupedMatmulSwigluQuant
    case_id: 3
    input_shape: [[512, 2048], [8, 2048, 1536], [8, 1536], [512]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [116, 231, 239, 248, 342, 419, 487, 512]}
    value_range: [[-128, 127], [-128, 127], [0.00025, 0.001], [0.002, 0.02]]
    note: Qwen experts

  - operator: GroupedMatmulSwigluQuant
    case_id: 4
    input_shape: [[1024, 2048], [2, 2048, 2816], [2, 2816], [1024]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [281, 1024]}
    value_range: [[-128, 127], [-128, 127], [0.00025, 0.001], [0.002, 0.02]]
    note: DeepSeek Lite experts

  - operator: GroupedMatmulSwigluQuant
    case_id: 5
    input_shape: [[4096, 1024], [8, 1024, 1024], [8, 1024], [4096]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [246, 376, 810, 981, 1085, 1527, 2947, 4096]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: Most rows

  - operator: GroupedMatmulSwigluQuant
    case_id: 6
    input_shape: [[64, 1024], [1, 1024, 10240], [1, 10240], [64]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [64]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: One group, most columns

  - operator: GroupedMatmulSwigluQuant
    case_id: 7
    input_shape: [[32, 512], [16, 512, 1024], [16, 1024], [32]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [1, 4, 5, 9, 10, 12, 15, 16, 19, 20, 23, 25, 26, 29, 31, 32]}
    value_range: [[-128, 127], [-128, 127], [0.00075, 0.003], [0.002, 0.02]]
    note: Decoding, 16 experts with a few rows each

  - operator: GroupedMatmulSwigluQuant
    case_id: 8
    input_shape: [[2048, 512], [4, 512, 2048], [4, 2048], [2048]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [512, 1024, 1536, 2048]}
    value_range: [[-128, 127], [-128, 127], [0.00075, 0.003], [0.002, 0.02]]
    note: Equal groups

  - operator: GroupedMatmulSwigluQuant
    case_id: 9
    input_shape: [[32, 7168], [1, 7168, 512], [1, 512], [32]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [32]}
    value_range: [[-128, 127], [-128, 127], [0.00017, 0.0007], [0.002, 0.02]]
    note: Deepest product, fewest rows

  - operator: GroupedMatmulSwigluQuant
    case_id: 10
    input_shape: [[384, 768], [6, 768, 1024], [6, 1024], [384]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [0, 90, 90, 90, 217, 384]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: Empty groups, first and in the middle

  - operator: GroupedMatmulSwigluQuant
    case_id: 11
    input_shape: [[320, 1024], [4, 1024, 768], [4, 768], [320]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [129, 129, 320, 320]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: Empty groups, also last

  - operator: GroupedMatmulSwigluQuant
    case_id: 12
    input_shape: [[1500, 640], [4, 640, 1280], [4, 1280], [1500]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [1, 2, 3, 1500]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: One expert takes nearly all rows

  - operator: GroupedMatmulSwigluQuant
    case_id: 13
    input_shape: [[509, 1021], [5, 1021, 1042], [5, 1042], [509]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [74, 170, 276, 414, 509]}
    value_range: [[-128, 127], [-128, 127], [0.0005, 0.002], [0.002, 0.02]]
    note: Prime rows, depth and half width

  - operator: GroupedMatmulSwigluQuant
    case_id: 14
    input_shape: [[127, 257], [7, 257, 2062], [7, 2062], [127]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [31, 64, 79, 87, 88, 112, 127]}
    value_range: [[-128, 127], [-128, 127], [0.001, 0.004], [0.002, 0.02]]
    note: Prime extents, shallow product

  - operator: GroupedMatmulSwigluQuant
    case_id: 15
    input_shape: [[1025, 2049], [3, 2049, 514], [3, 514], [1025]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [259, 386, 1025]}
    value_range: [[-128, 127], [-128, 127], [0.00025, 0.001], [0.002, 0.02]]
    note: Odd extents

  - operator: GroupedMatmulSwigluQuant
    case_id: 16
    input_shape: [[192, 1024], [3, 1024, 1024], [3, 1024], [192]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [24, 177, 192]}
    value_range: [[-128, 127], [-128, 127], [0.01, 0.1], [0.01, 0.1]]
    note: Large scales saturate the gate

  - operator: GroupedMatmulSwigluQuant
    case_id: 17
    input_shape: [[300, 512], [2, 512, 1536], [2, 1536], [300]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [170, 300]}
    value_range: [[-128, 127], [-128, 127], [0.0001, 0.001], [0.0001, 0.001]]
    note: Small scales leave the gate nearly linear

  - operator: GroupedMatmulSwigluQuant
    case_id: 18
    input_shape: [[96, 4096], [2, 4096, 512], [2, 512], [96]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [40, 96]}
    value_range: [[64, 127], [0, 127], [1.0e-05, 0.0001], [0.0002, 0.002]]
    note: Sums above 2^24

  - operator: GroupedMatmulSwigluQuant
    case_id: 19
    input_shape: [[160, 512], [2, 512, 768], [2, 768], [160]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [70, 160]}
    value_range: [[0, 127], [-127, 0], [2.0e-05, 0.0002], [0.002, 0.02]]
    note: Every gate is negative

  - operator: GroupedMatmulSwigluQuant
    case_id: 20
    input_shape: [[96, 256], [3, 256, 512], [3, 512], [96]]
    dtype: [int8, int8, float32, float32]
    attrs: {group_list: [32, 64, 96]}
    value_range: [[0, 0], [-128, 127], [0.001, 0.004], [0.002, 0.02]]
    note: All-zero rows meet the floor of the scale
