operator:
  name: ROIAlign
  category: FusedComposite
  difficulty: L3
  description: Pools each region of a feature map to a fixed size by averaging bilinear samples
  schema: "roi_align(Tensor x, Tensor boxes, int outputHeight, int outputWidth, float spatial_scale, int sampling_ratio, bool aligned) -> Tensor y"
  inputs:
    - name: x
      description: Feature maps, shape [B, C, H, W]
      dtype: [float16, float32]
    - name: boxes
      description: Shape [R, 5], as (batch index, x0, y0, x1, y1), in the dtype of x
      dtype: [float16, float32]
  attrs:
    - name: outputHeight
      description: Cells down each box
      type: int
    - name: outputWidth
      description: Cells across each box
      type: int
    - name: spatial_scale
      description: Turns the coordinates of boxes into pixels of x
      type: float
    - name: sampling_ratio
      description: Samples per cell and axis; adaptive if not positive, as is the default of -1
      type: int
      default: -1
    - name: aligned
      description: Whether corners move by half a pixel; false by default
      type: bool
      default: false
  outputs:
    - name: y
      description: Shape [R, C, outputHeight, outputWidth], in the dtype of x
      dtype: [float16, float32]
  precision_thresholds:
    float16: 0.1
    float32: 0.01
