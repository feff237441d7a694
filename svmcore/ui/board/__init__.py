"""The 2D board that all lessons share. static/board/ draws and reports; Python decides."""
