"""Austria's Gästeblatt and Germany's Meldeschein: who must sign, the form itself, and keeping it."""
