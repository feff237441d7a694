"""Small exercises: exact answers, worked solutions, and a judge of a student's own."""
