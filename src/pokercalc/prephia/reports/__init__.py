"""Each module words the results of the module of its name in the package above."""
