"""The 2D board that all lessons share. Its JavaScript draws and reports; Python decides."""
