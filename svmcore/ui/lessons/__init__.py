"""What each step of each lesson draws and says."""
