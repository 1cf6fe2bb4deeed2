"""The HTTP server, and the page to play on."""
