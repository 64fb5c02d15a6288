# Only the other kernels use this module; see _spots.pxd.
