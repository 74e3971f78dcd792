"""Tables, pages and graphs for people to read."""
