"""The steps of the Homework page."""
