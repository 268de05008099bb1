operator:
  name: GridSampler3D
  category: FusedComposite
  difficulty: L2
  description: Samples a volume at the normalised coordinates that a grid gives
  schema: "grid_sampler_3d(Tensor x, Tensor grid, str interpolation_mode=\"bilinear\", str padding_mode=\"zeros\", bool align_corners=false) -> Tensor y"
  inputs:
    - name: x
      description: Shape [N, C, D, H, W]
      dtype: [float16, float32]
    - name: grid
      description: Shape [N, Do, Ho, Wo, 3], in the dtype of x
      dtype: [float16, float32]
  attrs:
    - name: interpolation_mode
      description: Either "bilinear" or "nearest"
      type: str
      default: bilinear
    - name: padding_mode
      description: One of "zeros", "border" and "reflection"
      type: str
      default: zeros
    - name: align_corners
      description: Whether -1 and 1 are the centres of the end voxels, or their outer faces
      type: bool
      default: false
  outputs:
    - name: y
      description: Shape [N, C, Do, Ho, Wo], in the dtype of x
      dtype: [float16, float32]
