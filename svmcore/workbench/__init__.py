"""From a table to a judged, tuned, explained and saved model."""
