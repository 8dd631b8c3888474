"""Forms of the formulas that keep their digits where the plain ones would lose them."""
