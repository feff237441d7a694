"""The steps of the VC explorer."""
