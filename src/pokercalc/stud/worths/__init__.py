"""What each action is worth: on one hand, on arrays of hands, and at every decision of a street."""
