"""Each module is one command, `python -m benchmarks.NAME`, and prints a Markdown table."""
