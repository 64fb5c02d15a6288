"""The kernels that count and deal, and their drivers."""
