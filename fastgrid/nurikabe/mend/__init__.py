"""Making a draft Nurikabe unique, with few changes to its numbers."""
