"""The home page: why the widest street, and what its width is."""
