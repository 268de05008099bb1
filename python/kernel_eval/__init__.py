"""kernel-bench: builds, checks, times and scores kernels. The logic is in the C++ core."""
