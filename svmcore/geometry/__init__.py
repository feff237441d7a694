"""Shapes derived from points and solutions: hulls, margins, lifts, contours."""
