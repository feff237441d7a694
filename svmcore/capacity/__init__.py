"""How much fat hyperplanes can express, and what that says about new data."""
