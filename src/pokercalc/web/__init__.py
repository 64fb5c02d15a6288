"""The browser's face on the library: `pokercalc serve`. It holds no poker arithmetic."""
