families:
  - let:
      N: size(511, 4096)
    input_shape: [[N, 4], [N]]
    dtype: float32
    attrs:
      iou_threshold: int(1, 18) / 20
    value_range:
      - choice([0, 100], [0, 1000])
      - [0, 1]
