"""Builds the engine without Python: as a C library, a JavaScript package, or a page."""
