"""Options and messages of the srl-neural command."""
