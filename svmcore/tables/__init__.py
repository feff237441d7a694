"""From a file's bytes to a table, and what each column is for."""
