"""The model of raw text: words, POS, predicates, roles and trees."""
