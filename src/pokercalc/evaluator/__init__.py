"""The hand evaluator: one hand, arrays of hands, and its benchmark."""
