"""Documents, their sentences with exact offsets, and their terms."""
