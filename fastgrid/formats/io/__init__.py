"""Text and XML coming in, and whole records going out."""
