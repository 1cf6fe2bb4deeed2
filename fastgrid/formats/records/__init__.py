"""JSON: our own records and answers, and the dialects of other programs."""
