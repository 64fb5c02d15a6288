"""Kernels and their drivers. They take checked input, and word nothing."""
