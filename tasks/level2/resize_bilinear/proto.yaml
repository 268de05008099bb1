operator:
  name: ResizeBilinear
  category: FusedComposite
  difficulty: L2
  description: Resizes images by bilinear interpolation
  schema: "resize_bilinear(Tensor x, int[]? output_size=None, bool align_corners=False, float[]? scale_factor=None) -> Tensor y"
  inputs:
    - name: x
      description: Shape [N, C, H, W]
      dtype: [float16, bfloat16, float32]
  attrs:
    - name: output_size
      description: The extents [Ho, Wo], or None if scale_factor is given
      type: int[]?
      default: null
    - name: align_corners
      description: Whether the centres of the corner pixels coincide, or their outer corners
      type: bool
      default: false
    - name: scale_factor
      description: The factors [fh, fw], or None if output_size is given
      type: float[]?
      default: null
  outputs:
    - name: y
      description: Shape [N, C, Ho, Wo], in the dtype of x
      dtype: [float16, bfloat16, float32]
