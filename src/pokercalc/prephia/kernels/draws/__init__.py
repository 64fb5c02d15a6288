"""Best play of the cards for a goal, exactly."""
