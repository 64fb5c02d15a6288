"""Which pokercalc this is."""

from importlib.metadata import version

__version__ = version("pokercalc")
