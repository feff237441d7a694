"""Scenes that leave the session: in a link, in a file, and in the browser across a reload."""
