"""How much fat hyperplanes can do: enclosing balls, VC dimension, dichotomies, bounds."""
