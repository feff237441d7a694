"""The dual problem: one multiplier a point, and the proof that it gives."""
