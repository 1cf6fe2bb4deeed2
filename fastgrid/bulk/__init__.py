"""Work on many puzzles: chunks, threads and duplicates."""
